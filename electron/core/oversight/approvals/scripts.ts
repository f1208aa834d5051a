import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Row } from '#db/tables.ts';
import type { Output } from '#shared/operations/index.ts';
import { bind, shellAt, type Binding } from './binding.ts';

const bytesShown = 64 * 1024;

/** The scripts of an action as they are on disk now, which is what the owner would be approving. */
export async function showScripts(
  action: Row<'actions'>,
  dataFolder: string,
): Promise<Output<'approval.scripts'>> {
  const asked = JSON.parse(action.binding) as Binding;
  const { keys } = bind(action.command, shellAt(action.cwd ?? '/', dataFolder));
  const scripts = asked.scripts.map(async (path) => {
    if (kindOf(path) !== 'file') return { path, cut: false };
    const start = await text(createReadStream(path, { end: bytesShown }));
    return { path, text: start, cut: Buffer.byteLength(start) > bytesShown };
  });
  return { changed: keys.join() !== asked.keys.join(), scripts: await Promise.all(scripts) };
}
