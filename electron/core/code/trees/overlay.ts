import { mkdir, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { kindOf, readText } from '#core/kernel/disk/checkout.ts';
import { entriesIn } from '#core/kernel/git/ls-tree.ts';
import { skipInWorktree } from '#core/kernel/git/update-index.ts';

interface Covered {
  top: string;
  /** By path from the top. Null where there was no file. */
  before: Record<string, string | null>;
  tracked: string[];
}

/** Writes files in a worktree of Telar's so that git sees no change. `note` keeps what is needed to take them away. */
export async function layOver(top: string, files: Record<string, string>, note: string): Promise<void> {
  const all = { ...files };
  for (const file of Object.keys(files)) {
    const ignoreFile = join(dirname(file), '.gitignore');
    all[ignoreFile] = `${all[ignoreFile] ?? readText(ignoreFile) ?? ''}\n/.gitignore\n/${basename(file)}\n`;
  }
  const before = Object.fromEntries(
    Object.keys(all).map((file) => [relative(top, file), readText(file) ?? null]),
  );
  const tracked = [...(await entriesIn(top, 'HEAD', Object.keys(before))).keys()];
  await writeFile(note, JSON.stringify({ top, before, tracked } satisfies Covered));
  await skipInWorktree(top, tracked, true);
  for (const [file, content] of Object.entries(all)) {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
}

/** Does nothing if there is no such note. */
export async function liftOverlay(note: string): Promise<void> {
  if (kindOf(note) === undefined) return;
  const { top, before, tracked } = JSON.parse(await readFile(note, 'utf8')) as Covered;
  if (kindOf(top)) {
    for (const [path, content] of Object.entries(before))
      await (content === null ? rm(join(top, path), { force: true }) : writeFile(join(top, path), content));
    // A folder that holds anything else stays.
    for (const path of Object.keys(before)) await rmdir(dirname(join(top, path))).catch(() => {});
    await skipInWorktree(top, tracked, false);
  }
  await rm(note);
}
