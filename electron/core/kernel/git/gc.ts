import { iso, minute, second } from '#shared/time.ts';
import { asLines, linesOf, patiently, runGit, type GitPlace } from './runner.ts';

export async function diskUseOf(place: GitPlace): Promise<{ bytes: number; looseObjects: number }> {
  const lines = linesOf(await runGit(place, ['count-objects', '--verbose'], patiently));
  const figure = (name: string): number =>
    Number(lines.find((line) => line.startsWith(`${name}: `))?.split(' ')[1]);
  return { bytes: (figure('size') + figure('size-pack')) * 1024, looseObjects: figure('count') };
}

/** A tree whose entries are named by their ids. */
export async function flatTreeOf(
  place: GitPlace,
  { trees, blobs }: Record<'trees' | 'blobs', string[]>,
): Promise<string> {
  const input = asLines([
    ...trees.map((id) => `040000 tree ${id}\t${id}`),
    ...blobs.map((id) => `100644 blob ${id}\t${id}`),
  ]);
  return (await runGit(place, ['mktree'], { ...patiently, input })).stdout.trim();
}

export async function bytesNeededFor(place: GitPlace, tree: string): Promise<number> {
  return Number((await runGit(place, ['rev-list', '--objects', '--disk-usage', tree], patiently)).stdout);
}

/** Packs what `tree` holds, and removes every other object that was not written after `since`. */
export async function collectAllBut(place: GitPlace, tree: string, since: number): Promise<void> {
  await runGit(place, ['update-ref', 'refs/wanted', tree]);
  // Git compares whole seconds, and some disks keep dates to two.
  const expiry = iso(since - 3 * second);
  await runGit(place, ['gc', '--quiet', `--prune=${expiry}`], { timeout: 30 * minute });
}
