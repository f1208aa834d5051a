import { PlainError, TelarError, unwrap } from '#shared/errors.ts';
import { shortestPin } from '#shared/limits.ts';
import { call } from '../client/call-core.ts';
import { home } from '../client/home.ts';
import { canRunCore, rerunOnCoreRuntime } from '../client/runtime.ts';
import { parseFlags } from '../flags.ts';
import { startHeadlessCore } from '../load-core.ts';
import { print, printJson } from '../output/print.ts';
import { readNewPin } from '../terminal.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar init', args, {
    owner: { type: 'string' },
    'pin-stdin': { type: 'boolean' },
  });
  const name = values.owner?.trim();
  if (!name) throw new PlainError('invalid', 'The loom needs an owner.', 'telar init --owner "Your name"');
  if (!canRunCore()) return rerunOnCoreRuntime();

  const pin = await readNewPin(values['pin-stdin'] === true);
  if (pin.length < shortestPin) {
    throw new PlainError('invalid', `A PIN has ${shortestPin} characters or more. Nothing was changed.`);
  }
  await createOwner({ name, pin });
  if (values.json) return printJson({ owner: name, home });
  return print(
    `The loom of ${name} is ready in ${home}.\nNext, in the folder of a project: telar setup claude (or codex, gemini, opencode, cursor, copilot)`,
  );
}

/** It goes through the running core if there is one, and leaves none running if there was not. */
async function createOwner(input: { name: string; pin: string }): Promise<void> {
  const core = await startHeadlessCore().catch((error: unknown) => {
    if (error instanceof TelarError && error.code === 'conflict') return undefined;
    throw error;
  });
  if (core === undefined) {
    await call('owner.init', input, { identity: {} });
    return;
  }
  try {
    unwrap(await core.dispatch({ operation: 'owner.init', input, credential: { via: 'window' } }));
  } finally {
    await core.stop();
  }
}
