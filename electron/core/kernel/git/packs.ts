import { asLines, linesOf, patiently, runGit } from './runner.ts';

export interface GitObject {
  id: string;
  /** Absent for a commit. */
  path?: string;
}

/** The objects that `tip` needs and none of `others` holds. */
export async function objectsOnlyIn(folder: string, tip: string, others: string[]): Promise<GitObject[]> {
  const input = asLines([tip, ...others.map((each) => `^${each}`)]);
  return linesOf(await runGit(folder, ['rev-list', '--objects', '--stdin'], { ...patiently, input })).map(
    (line) => {
      const [id = '', ...words] = line.split(' ');
      return { id, path: words.join(' ') || undefined };
    },
  );
}

export async function packOf(folder: string, objects: GitObject[]): Promise<Buffer> {
  const input = asLines(objects.map(({ id, path = '' }) => `${id} ${path}`));
  return (await runGit(folder, ['pack-objects', '--stdout', '--quiet'], { ...patiently, input })).bytes;
}

export async function unpack(folder: string, pack: Buffer): Promise<void> {
  await runGit(folder, ['unpack-objects', '-q'], { ...patiently, input: pack });
}
