import { second } from '#shared/time.ts';
import { commitNamed } from './refs.ts';
import { linesOf, patiently, runGit } from './runner.ts';

/** The blob of each note under a ref, by the commit that it is about. */
export async function notesIn(folder: string, ref: string): Promise<Map<string, string>> {
  const lines = linesOf(await runGit(folder, ['notes', `--ref=${ref}`, 'list'], patiently));
  return new Map(lines.map((line) => line.split(' ').reverse() as [string, string]));
}

/**
 * Adds notes in one commit, by the commits that they are about, and fails if another writer has come first. Each is
 * filed as `ab/cdef…`: `git notes add` would use flat names, which have broken merges where git-ai's stand beside them.
 */
export async function addNotes(
  folder: string,
  ref: string,
  notes: Map<string, string>,
  at: number,
): Promise<void> {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const parent = await commitNamed(folder, ref);
  const input = [
    `commit ${ref}`,
    `committer Telar <> ${Math.floor(at / second)} +0000`,
    data('Add authorship notes\n'),
    ...(parent ? [`from ${parent}`] : []),
    ...[...notes].flatMap(([commit, note]) => [
      `M 100644 inline ${commit.slice(0, 2)}/${commit.slice(2)}`,
      data(note),
    ]),
    '',
  ].join('\n');
  await runGit(folder, ['fast-import', '--quiet'], { ...patiently, input });
}
