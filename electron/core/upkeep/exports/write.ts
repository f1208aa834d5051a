import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { realpath, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { codeOf, statOf } from '#core/kernel/disk/user-file.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import type { Output } from '#shared/operations/index.ts';
import { describeLoom } from './describe.ts';
import { exportFormat } from './records.ts';

/** The file appears only once it is whole and on disk. */
export async function writeExport(db: Reader, wanted: string): Promise<Output<'export.create'>> {
  const path = await destinationOf(wanted);
  const partial = `${path}.${randomUUID()}.partial`;
  let nodes = 0;
  function* pages(): Generator<string> {
    yield `${JSON.stringify({ telar: exportFormat })}\n`;
    for (const records of describeLoom(db)) {
      nodes += records.filter(({ record }) => record === 'node').length;
      yield records.map((record) => `${JSON.stringify(record)}\n`).join('');
    }
  }
  try {
    await writeFile(partial, pages(), { mode: 0o600, flush: true });
    await rename(partial, path);
    return { path, nodes };
  } catch (error) {
    await rm(partial, { force: true });
    throw new TelarError(
      'invalid',
      `${path} could not be written (${codeOf(error)}).`,
      'Choose a folder that exists and has room.',
    );
  }
}

/** It replaces an earlier export, which is how one is kept in git, and nothing else. */
async function destinationOf(wanted: string): Promise<string> {
  const path = (await statOf(wanted))?.isDirectory() ? join(wanted, 'telar.jsonl') : wanted;
  const found = await statOf(path);
  if (found === undefined) return path;
  const start = found.isFile() ? await text(createReadStream(path, { end: 20 })) : undefined;
  if (start === '' || start?.startsWith('{"telar":')) return realpath(path);
  throw new TelarError('conflict', `${path} exists, and is not an export.`, 'Give the export another name.');
}
