import { readBlobs, sizesOf } from '#core/kernel/git/cat-file.ts';
import { blobOf } from '#core/kernel/git/entries.ts';
import { historyOf } from '#core/kernel/git/log.ts';
import { limits } from '#shared/limits.ts';
import { isBinary } from './merge.ts';

/** A change by its contents. Undefined is no file. */
export interface Edit {
  /** From the top of the repository. */
  path: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

/** Of each file's history, so many versions are read from either end. */
const versionsRead = 8;

/**
 * How much of an edit a version of its file holds, from 0 to 1. It goes by lines and not by commits, so it holds
 * through a squash, a rebase, other line ends and other people's edits around it.
 */
export function shareHeldOf({ before, after }: Edit): (content: Buffer | undefined) => number {
  if (after === undefined) return (content) => Number(content === undefined);
  const [was, is] = [countLines(before), countLines(after)];
  const marks = [...new Set([...was.keys(), ...is.keys()])].filter((line) => was.get(line) !== is.get(line));
  if (marks.length === 0 || isBinary(after))
    return (content) => Number(content !== undefined && withPlainEnds(content) === withPlainEnds(after));
  return (content) => {
    if (content === undefined) return 0;
    const has = countLines(content);
    const moved = (counts: Map<string, number>, line: string): number =>
      Math.sign((counts.get(line) ?? 0) - (was.get(line) ?? 0));
    return marks.filter((line) => moved(has, line) === moved(is, line)).length / marks.length;
  };
}

const withPlainEnds = (content: Buffer): string => content.toString('latin1').replaceAll('\r\n', '\n');

function countLines(content: Buffer | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of content ? withPlainEnds(content).split('\n') : [])
    if (line.trim() !== '') counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

/** For each edit, the most of it that any commit among `revisions` holds. */
export async function sharesHeldIn(
  repository: string,
  revisions: string[],
  edits: Edit[],
): Promise<number[]> {
  const history = Map.groupBy(
    await historyOf(
      repository,
      revisions,
      edits.map(({ path }) => path),
    ),
    ({ path }) => path,
  );
  const blobsOf = ({ path }: Edit): (string | undefined)[] => {
    const all = [
      ...new Set(history.get(path)?.map(({ after }) => (after === null ? undefined : blobOf(after)))),
    ];
    return all.filter((_, position) => position < versionsRead || position >= all.length - versionsRead);
  };
  const sizes = await sizesOf(
    repository,
    edits.flatMap(blobsOf).filter((blob) => blob !== undefined),
  );
  const contents = await readBlobs(
    repository,
    [...sizes].flatMap(([blob, size]) => (size > limits.storedFileBytes ? [] : blob)),
  );
  return edits.map((edit) => {
    const shareOf = shareHeldOf(edit);
    const versions = blobsOf(edit).filter((blob) => blob === undefined || contents.has(blob));
    return Math.max(
      0,
      ...versions.map((blob) => shareOf(blob === undefined ? undefined : contents.get(blob))),
    );
  });
}
