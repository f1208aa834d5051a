import { resolve } from 'node:path';
import { PlainError } from '#shared/errors.ts';
import { shortestPin } from '#shared/limits.ts';
import type { Input, Reply } from '#shared/operations/index.ts';
import type { Consequences } from '#shared/operations/upkeep/backups.ts';
import { splitPrinted } from '#shared/printed-keys.ts';
import { signOut } from '../client/as-owner.ts';
import { call } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import { canRunCore, rerunOnCoreRuntime } from '../client/runtime.ts';
import { parseFlags } from '../flags.ts';
import { restoreWithoutCore } from '../load-core.ts';
import { askWhereProjectsAre } from '../missing-projects.ts';
import { consequencesText } from '../output/backups.ts';
import { print, printJson } from '../output/print.ts';
import { lines } from '../output/text.ts';
import { askForKeys, readNewPin, readRestOfInput } from '../terminal.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags('telar recover', args, { 'pin-stdin': { type: 'boolean' } }, 1);
  const [backup] = positionals;
  if (backup !== undefined && !canRunCore()) return rerunOnCoreRuntime();

  const { pin, keys } = values['pin-stdin'] ? await fromInput() : await fromTerminal();
  if (keys.length === 0)
    throw new PlainError('invalid', 'No recovery key or share was given.', 'telar recover --help');
  // Known before the backup takes its place, so that the same command can be run again.
  if (pin.length < shortestPin)
    throw new PlainError('invalid', `The new PIN must have ${shortestPin} characters or more.`);
  const restoration = backup === undefined ? undefined : await restore({ path: resolve(backup), keys });
  const { token } = await call('owner.recover', { keys, pin }, { identity: {} });
  const identity = { bearer: token };
  const { missingProjects } = await askWhereProjectsAre<Consequences>(restoration ?? {}, identity).finally(
    () => signOut(identity),
  );
  if (values.json) return printJson({ missingProjects });
  return print(
    lines(
      'The loom and its vault now open with the new PIN.',
      consequencesText({ missingProjects }),
      ...(restoration?.warnings ?? []).map((warning) => `Warning: ${warning}`),
      'Next: telar vault open --owner',
    ),
  );
}

function restore(input: Input<'backup.inherit'>): Promise<Reply<'backup.inherit'>> {
  return liveEndpoint() ? call('backup.inherit', input, { identity: {} }) : restoreWithoutCore(input);
}

async function fromInput(): Promise<{ pin: string; keys: string[] }> {
  const pin = await readNewPin(true);
  return { pin, keys: splitPrinted(await readRestOfInput()) };
}

async function fromTerminal(): Promise<{ pin: string; keys: string[] }> {
  return { keys: await askForKeys('recovery key, or first share'), pin: await readNewPin(false) };
}
