import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { dataFiles } from '#shared/folders.ts';

// A backup, an export or a new loom is written under another name, and takes its own once it is whole.

/** With the endings that the first release gave its drafts. */
const draftName = /\.(partial|restoring|redacting)(-journal|-wal|-shm)?$/;

const ignore = (): undefined => undefined;

/** Lends a free name beside `target`. What is left under it goes afterwards or, after a kill, at the next start. */
export async function withDraft<Result>(
  home: string,
  target: string,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  const id = randomUUID();
  const draft = `${target}.${id}.partial`;
  const note = join(home, dataFiles.drafts, id);
  // A full data folder must not keep its owner from writing to another disk.
  await mkdir(dirname(note), { recursive: true })
    .then(() => writeFile(note, draft))
    .catch(ignore);
  try {
    return await write(draft);
  } finally {
    await discard(draft, note).catch(ignore);
  }
}

async function discard(draft: string, note: string): Promise<void> {
  for (const part of ['', '-journal', '-wal', '-shm']) await rm(draft + part, { force: true });
  await rm(note, { force: true });
}

/** Call it holding the lock. Outside the data folder only noted drafts go: another loom may be writing there. */
export async function sweepDrafts(home: string): Promise<void> {
  const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
  for (const id of await namesIn(join(home, dataFiles.drafts))) {
    const note = join(home, dataFiles.drafts, id);
    const draft = await readFile(note, 'utf8').catch(ignore);
    await (draft?.endsWith(`.${id}.partial`) ? discard(draft, note) : rm(note)).catch(ignore);
  }
  for (const folder of [home, join(home, dataFiles.backups)])
    for (const name of await namesIn(folder))
      if (draftName.test(name)) await rm(join(folder, name)).catch(ignore);
}

export async function flush(path: string, flags = 'r+'): Promise<void> {
  const opened = await open(path, flags);
  await opened.sync().finally(() => opened.close());
}

/** When this rejects, `target` is as it was. */
export async function publish(draft: string, target: string): Promise<void> {
  await flush(draft);
  await rename(draft, target);
  // Windows and some network disks cannot flush a folder.
  await flush(dirname(target), 'r').catch(ignore);
}
