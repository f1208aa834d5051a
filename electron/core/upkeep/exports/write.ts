import { createReadStream } from 'node:fs';
import { realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { statOf } from '#core/kernel/disk/user-file.ts';
import { publish, withDraft } from '#db/drafts.ts';
import { openSnapshot } from '#db/open.ts';
import { isSameFile } from '#db/swap.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import { describeLoom } from './describe.ts';
import { exportFormat } from './records.ts';

/** Other calls are answered while each is being written. */
const chunkCharacters = 32 * 1024;

/** The loom as of one moment. The file appears only once it is whole and on disk. */
export async function writeExport(home: string, wanted: string): Promise<Output<'export.create'>> {
  const database = join(home, dataFiles.database);
  let nodes = 0;
  function* chunks(): Generator<string> {
    const snapshot = openSnapshot(database);
    try {
      let chunk = `${JSON.stringify({ telar: exportFormat })}\n`;
      for (const record of describeLoom(snapshot)) {
        if (record.record === 'node') nodes += 1;
        chunk += `${JSON.stringify(record)}\n`;
        if (chunk.length < chunkCharacters) continue;
        yield chunk;
        chunk = '';
      }
      yield chunk;
    } finally {
      snapshot.close();
    }
  }
  try {
    const path = await destinationOf(wanted, database);
    await withDraft(home, path, async (draft) => {
      await writeFile(draft, chunks(), { mode: 0o600 });
      await publish(draft, path);
    });
    return { path, nodes };
  } catch (error) {
    if (error instanceof TelarError) throw error;
    const hint = 'Nothing was changed. Choose a folder that exists and has room.';
    throw new TelarError('invalid', say('backups.notWritten', { path: wanted, cause: causeOf(error) }), hint);
  }
}

/** It replaces an earlier export, which is how one is kept in git, and nothing else. */
async function destinationOf(wanted: string, database: string): Promise<string> {
  const path = (await statOf(wanted))?.isDirectory() ? join(wanted, 'telar.jsonl') : wanted;
  const found = await statOf(path);
  if (found === undefined) return path;
  const start =
    found.isFile() && !isSameFile(path, database)
      ? await text(createReadStream(path, { end: 20 }))
      : undefined;
  if (start === '' || start?.startsWith('{"telar":')) return realpath(path);
  throw new TelarError('conflict', say('exports.notAnExportThere', { path }));
}
