import { isatty } from 'node:tty';
import { PlainError, unwrap } from '#shared/errors.ts';
import { second } from '#shared/time.ts';
import { asOwner } from '../client/as-owner.ts';
import { callCore, newIdempotencyKey } from '../client/call-core.ts';
import { currentIdentity, type Identity } from '../client/identity.ts';
import { findOperation } from '../manifest.ts';
import { parseInvocation, type Invocation } from '../operation-input.ts';
import { printJson } from '../output/print.ts';
import { exitCodeOfReply, printReply } from '../output/replies.ts';
import { askHidden, readPin, readRestOfInput } from '../terminal.ts';

const questions: Record<string, string> = {
  newPin: 'new PIN',
  proof: 'earlier PIN, or recovery key',
  backupKey: 'earlier PIN or recovery key, or Enter for none',
};

export function runOperation(name: string, args: string[]): Promise<number> {
  const operation = findOperation(name);
  if (operation === undefined)
    throw new PlainError('invalid', `There is no operation ${name}.`, 'telar help --all');
  return invoke(name, parseInvocation(name, operation, args));
}

/** Calls an operation, as this session or as the owner, and prints its reply. */
export async function invoke(name: string, invocation: Invocation): Promise<number> {
  const operation = findOperation(name);
  // Some are open to this machine with no bearer: they take the PIN as an input, or need none.
  const needsNoBearer =
    operation?.callers.includes('local') &&
    (!operation.callers.includes('owner') || operation.hidden?.includes('pin'));
  const signsIn = operation?.asksForPin ?? (invocation.asOwner && !needsNoBearer);
  const pin = signsIn ? await readPin(invocation.pinFromStdin) : undefined;
  const input = await invocation.readInput();
  for (const field of operation?.hidden ?? []) {
    if (field === 'pin') input.pin ??= pin ?? (await readPin(invocation.pinFromStdin));
    else
      input[field] ??= process.stdin.isTTY
        ? await askHidden(questions[field] ?? field)
        : await readRestOfInput();
  }

  // Merely to look at `process.stdin` opens it, which is a twentieth of a call's time.
  const converse = isatty(0) ? (await import('../dialogues.ts')).dialogues[name] : undefined;
  const send = (identity: Identity): Promise<object> => {
    const sendAs = (each: string, given: object): Promise<object> => sendWithProgress(each, given, identity);
    return converse ? converse({ name, input, identity, send: sendAs }) : sendAs(name, input);
  };
  const caller = invocation.asOwner ? {} : currentIdentity();
  const reply = await (pin === undefined ? send(caller) : asOwner(pin, send));
  if (invocation.json) printJson(reply);
  else await printReply(name, reply);
  return exitCodeOfReply(reply);
}

async function sendWithProgress(name: string, input: unknown, identity: Identity): Promise<object> {
  const idempotencyKey = newIdempotencyKey();
  let progress: Promise<() => void> | undefined;
  const slow = setTimeout(() => {
    progress = import('../client/progress.ts').then(({ showProgress }) => showProgress(idempotencyKey));
  }, second / 2);
  try {
    return unwrap(await callCore(name, input, { identity, idempotencyKey })) as object;
  } finally {
    clearTimeout(slow);
    (await progress)?.();
  }
}
