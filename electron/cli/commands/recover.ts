import { resolve } from 'node:path';
import { TelarError } from '#shared/errors.ts';
import { shortestPin } from '#shared/limits.ts';
import { splitPrinted } from '#shared/printed-keys.ts';
import { signOut } from '../client/as-owner.ts';
import { call } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import { canRunCore, rerunOnCoreRuntime } from '../client/runtime.ts';
import { parseFlags } from '../flags.ts';
import { restoreWithoutCore } from '../load-core.ts';
import { print, printJson } from '../output/print.ts';
import { askHidden, readNewPin, readRestOfInput } from '../terminal.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags('telar recover', args, { 'pin-stdin': { type: 'boolean' } }, 1);
  const [backup] = positionals;
  if (backup !== undefined && !canRunCore()) return rerunOnCoreRuntime();

  const { pin, keys } = values['pin-stdin'] ? await fromInput() : await fromTerminal();
  if (keys.length === 0)
    throw new TelarError('invalid', 'No recovery key or share was given.', 'telar recover --help');
  // Known before the backup takes its place, so that the same command can be run again.
  if (pin.length < shortestPin)
    throw new TelarError('invalid', `The new PIN must have ${shortestPin} characters or more.`);
  if (backup !== undefined) await restore(resolve(backup), keys);
  const { token } = await call('owner.recover', { keys, pin }, { identity: {} });
  await signOut({ bearer: token });
  if (values.json) return printJson({});
  return print('The loom and its vault now open with the new PIN.\nNext: telar vault open --owner');
}

function restore(path: string, keys: string[]): Promise<unknown> {
  return liveEndpoint()
    ? call('backup.inherit', { path, keys }, { identity: {} })
    : restoreWithoutCore(path, { keys });
}

async function fromInput(): Promise<{ pin: string; keys: string[] }> {
  const pin = await readNewPin(true);
  return { pin, keys: splitPrinted(await readRestOfInput()) };
}

async function fromTerminal(): Promise<{ pin: string; keys: string[] }> {
  const keys: string[] = [];
  let typed = await askHidden('recovery key, or first share');
  while (typed.trim() !== '') {
    keys.push(typed);
    typed = await askHidden('next share, or Enter if that was all');
  }
  return { keys, pin: await readNewPin(false) };
}
