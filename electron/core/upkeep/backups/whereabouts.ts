import { join } from 'node:path';
import { readText } from '#core/kernel/disk/checkout.ts';
import { writePrivateFile } from '#core/kernel/disk/private-file.ts';
import { messageOf } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { Inspector, newestFirst } from './inspect.ts';

/** Kept beside the loom, because it is needed when the loom cannot be read. */
export interface Whereabouts {
  chosen: string | null;
  loom?: string;
}

export function noteWhereabouts(home: string, whereabouts: Whereabouts): void {
  const [file, text] = [join(home, dataFiles.backupWhereabouts), `${JSON.stringify(whereabouts)}\n`];
  try {
    if (readText(file) !== text) writePrivateFile(file, text);
  } catch (error) {
    console.error(`${file} could not be written: ${messageOf(error)}`);
  }
}

export function notedWhereabouts(home: string): Whereabouts | undefined {
  try {
    return JSON.parse(readText(join(home, dataFiles.backupWhereabouts)) ?? '') as Whereabouts;
  } catch {
    return undefined;
  }
}

/** Found without opening the loom. */
export async function newestSoundBackup(home: string): Promise<string | undefined> {
  const { chosen, loom } = notedWhereabouts(home) ?? {};
  const inspector = new Inspector(join(home, dataFiles.database));
  const folders = [join(home, dataFiles.backups), ...(chosen ? [chosen] : [])];
  const found = await Promise.all(folders.map((folder) => inspector.backupsIn(folder, loom)));
  for (const { path } of found.flat().sort(newestFirst)) if (await inspector.isSound(path)) return path;
  return undefined;
}
