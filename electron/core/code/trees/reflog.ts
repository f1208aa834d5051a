import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findCheckout } from '#core/kernel/disk/checkout.ts';
import { statsOf } from './disk.ts';

// Git adds a line to this file for each step of HEAD, so its size tells that there were some without asking git.

const reflogFileOf = (top: string): string =>
  join(findCheckout(top)?.gitDir ?? join(top, '.git'), 'logs', 'HEAD');

/** 0 where there is no such file, as in a repository that keeps its refs in tables. */
export const reflogSizeOf = (top: string): number => statsOf(reflogFileOf(top))?.size ?? 0;

/** How many steps HEAD took while its reflog grew from one size to another. */
export async function stepsBetween(top: string, earlier: number, later: number): Promise<number> {
  if (later <= earlier) return 0;
  const added = await text(createReadStream(reflogFileOf(top), { start: earlier, end: later - 1 }));
  return added.split('\n').length - 1;
}
