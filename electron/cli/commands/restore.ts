import { resolve } from 'node:path';
import { TelarError } from '#shared/errors.ts';
import type { Input, Reply } from '#shared/operations/index.ts';
import { call } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import { canRunCore, rerunOnCoreRuntime } from '../client/runtime.ts';
import { parseFlags } from '../flags.ts';
import { restoreWithoutCore } from '../load-core.ts';
import { print, printJson } from '../output/print.ts';
import { replyText } from '../output/replies.ts';
import { readPin } from '../terminal.ts';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags(
    'telar restore',
    args,
    { 'pin-stdin': { type: 'boolean' }, owner: { type: 'boolean' } },
    1,
  );
  const [file] = positionals;
  if (file === undefined) throw new TelarError('invalid', 'Name the backup to restore.', 'telar backup list');
  if (!canRunCore()) return rerunOnCoreRuntime();

  const input = { path: resolve(file), pin: await readPin(values['pin-stdin'] === true) };
  const reply: Reply<'backup.restore'> = liveEndpoint()
    ? await restoreUnderCore(input)
    : await restoreWithoutCore(input.path, { pin: input.pin });
  return values.json ? printJson(reply) : print(replyText('backup.restore', reply));
}

async function restoreUnderCore(input: Input<'backup.restore'>): Promise<Reply<'backup.restore'>> {
  const reply = await call('backup.restore', input, { identity: {} });
  // The core closes its port to change looms, and whatever runs next expects to find it open.
  await call('core.status', {}, { identity: {}, autostart: false });
  return reply;
}
