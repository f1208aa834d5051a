import { iso, minute, second } from '#shared/time.ts';
import { asLines, linesOf, patiently, runGit, type GitPlace } from './runner.ts';

export async function diskUseOf(place: GitPlace): Promise<{ bytes: number; looseObjects: number }> {
  const lines = linesOf(await runGit(place, ['count-objects', '--verbose'], patiently));
  const figure = (name: string): number =>
    Number(lines.find((line) => line.startsWith(`${name}: `))?.split(' ')[1]);
  return { bytes: (figure('size') + figure('size-pack')) * 1024, looseObjects: figure('count') };
}

/** Objects by their ids, with all that they hold. */
export type Objects = Record<'trees' | 'blobs', string[]>;

export async function bytesNeededFor(place: GitPlace, { trees, blobs }: Objects): Promise<number> {
  const input = asLines([...trees, ...blobs]);
  return Number(
    (await runGit(place, ['rev-list', '--objects', '--disk-usage', '--stdin'], { ...patiently, input }))
      .stdout,
  );
}

/** Packs these objects, and removes every other that was not written after `since`. */
export async function collectAllBut(
  place: GitPlace,
  { trees, blobs }: Objects,
  since: number,
): Promise<void> {
  const input = asLines([
    ...trees.map((id) => `040000 tree ${id}\t${id}`),
    ...blobs.map((id) => `100644 blob ${id}\t${id}`),
  ]);
  const tree = (await runGit(place, ['mktree'], { ...patiently, input })).stdout.trim();
  await runGit(place, ['update-ref', 'refs/wanted', tree]);
  // Git compares whole seconds, and some disks keep dates to two.
  const expiry = iso(since - 3 * second);
  await runGit(place, ['gc', '--quiet', `--prune=${expiry}`], { timeout: 30 * minute });
}
