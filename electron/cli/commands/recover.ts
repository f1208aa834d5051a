import { TelarError } from '#shared/errors.ts';
import { signOut } from '../client/as-owner.ts';
import { call } from '../client/call-core.ts';
import { parseFlags } from '../flags.ts';
import { print, printJson } from '../output/print.ts';
import { askHidden, readNewPin, readRestOfInput } from '../terminal.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar recover', args, { 'pin-stdin': { type: 'boolean' } });
  const { pin, keys } = values['pin-stdin'] ? await fromInput() : await fromTerminal();
  if (keys.length === 0)
    throw new TelarError('invalid', 'No recovery key or share was given.', 'telar recover --help');
  const { token } = await call('owner.recover', { keys, pin }, { identity: {} });
  await signOut({ bearer: token });
  if (values.json) return printJson({});
  return print('The loom and its vault now open with the new PIN.\nNext: telar vault open --owner');
}

async function fromInput(): Promise<{ pin: string; keys: string[] }> {
  const pin = await readNewPin(true);
  return { pin, keys: (await readRestOfInput()).split('\n').filter((line) => line.trim() !== '') };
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
