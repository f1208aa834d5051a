import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { PlainError } from '#shared/errors.ts';
import { asOwner, signOut } from '../client/as-owner.ts';
import { call } from '../client/call-core.ts';
import { homeFile } from '../client/home.ts';
import { parseFlags } from '../flags.ts';
import { print, printJson } from '../output/print.ts';
import { readNewPin, readPin } from '../terminal.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags('telar pin', args, { 'pin-stdin': { type: 'boolean' } }, 1);
  const fromStdin = values['pin-stdin'] === true;
  if (positionals[0] === 'change') {
    await change(fromStdin);
    return values.json ? printJson({}) : print('The PIN is changed.');
  }
  if (positionals[0] !== 'reset')
    throw new PlainError('invalid', 'Say "change" or "reset".', 'telar pin --help');
  const setAside = await reset(fromStdin);
  if (values.json) return printJson({ setAside });
  return print(
    `The PIN is reset, and approvals are void. Secrets set aside: ${setAside}.\nIf the old PIN or a recovery key turns up, open the vault, then: telar vault reclaim --owner`,
  );
}

async function change(fromStdin: boolean): Promise<void> {
  const pin = await readPin(fromStdin);
  await asOwner(pin, async (identity) =>
    call('owner.changePin', { pin, newPin: await readNewPin(fromStdin) }, { identity }),
  );
}

async function reset(fromStdin: boolean): Promise<number> {
  // Fails here, before any question, if there is no loom.
  await call('core.status', {}, { identity: {} });
  if (!fromStdin) {
    console.error('A reset sets every secret aside and voids approvals. Cards and logs stay.');
    console.error('If you have a recovery key or shares, press Ctrl-C and run: telar recover');
  }
  const pin = await readNewPin(fromStdin);
  const ticket = randomUUID();
  writeFileSync(homeFile('resetTicket'), ticket, { mode: 0o600 });
  try {
    const { token, setAside } = await call('owner.resetPin', { pin, ticket }, { identity: {} });
    await signOut({ bearer: token });
    return setAside;
  } finally {
    rmSync(homeFile('resetTicket'), { force: true });
  }
}
