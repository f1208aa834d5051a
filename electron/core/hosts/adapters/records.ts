import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Fields } from './adapter.ts';
import { fieldsAt, firstText } from './fields.ts';

// The records that hosts keep of their sessions. Their formats are the hosts' own, and may change.

/** The lines of a JSON Lines file that hold one of these words. */
export async function* linesIn(file: string | undefined, words: RegExp): AsyncGenerator<Fields> {
  if (file === undefined || kindOf(file) !== 'file') return;
  const input = createReadStream(file);
  try {
    for await (const line of createInterface({ input })) if (words.test(line)) yield parsed(line);
  } finally {
    input.destroy();
  }
}

function parsed(line: string): Fields {
  try {
    return fieldsAt(JSON.parse(line));
  } catch {
    // The host may be in the middle of writing its last line.
    return {};
  }
}

export async function firstLineIn(file: string, words: RegExp): Promise<Fields> {
  for await (const line of linesIn(file, words)) return line;
  return {};
}

export function timeOf(line: Fields): string | undefined {
  const time = Date.parse(firstText(line, 'timestamp') ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** The JSON Lines files that lie `depth` folders below one, and were written after a moment. */
export async function recordsBelow(
  folder: string,
  depth: number,
  since: number,
): Promise<{ file: string; activeAt: number }[]> {
  const paths = kindOf(folder) === 'folder' ? (await readdir(folder)).map((name) => join(folder, name)) : [];
  const found = paths.map(async (file) => {
    if (depth > 0) return recordsBelow(file, depth - 1, since);
    // The host may have removed it meanwhile.
    const stats = file.endsWith('.jsonl') ? await stat(file).catch(() => undefined) : undefined;
    return stats && stats.mtimeMs > since ? [{ file, activeAt: stats.mtimeMs }] : [];
  });
  return (await Promise.all(found)).flat();
}
