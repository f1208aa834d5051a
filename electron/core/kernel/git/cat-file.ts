import { asLines, linesOf, patiently, runGit, type GitPlace } from './runner.ts';

/** By id. One that the repository lacks is left out. */
export async function readBlobs(place: GitPlace, blobs: string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  if (blobs.length === 0) return contents;
  const { bytes } = await runGit(place, ['cat-file', '--batch'], {
    ...patiently,
    input: asLines([...new Set(blobs)]),
  });
  for (let at = 0; at < bytes.length;) {
    const start = bytes.indexOf('\n', at) + 1;
    const [id = '', , size] = bytes.toString('latin1', at, start - 1).split(' ');
    if (size !== undefined) contents.set(id, bytes.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return contents;
}

/** The size of each object that the repository has. */
export async function sizesOf(place: GitPlace, objects: string[]): Promise<Map<string, number>> {
  if (objects.length === 0) return new Map();
  const result = await runGit(place, ['cat-file', '--batch-check'], {
    ...patiently,
    input: asLines([...new Set(objects)]),
  });
  const lines = linesOf(result).map((line) => line.split(' '));
  return new Map(
    lines.flatMap(([id = '', , size]) => (size === undefined ? [] : [[id, Number(size)] as const])),
  );
}

/** A blob as a checkout would write it at `path`, with the line ends and filters that apply there. */
export async function asCheckedOut(tree: string, path: string, blob: string): Promise<Buffer> {
  return (await runGit(tree, ['cat-file', '--filters', `--path=${path}`, blob], patiently)).bytes;
}

/** The blob that each commit has at a path, in their order. No path may hold a line end. */
export async function blobsAt(
  folder: string,
  files: { commit: string; path: string }[],
): Promise<(string | undefined)[]> {
  if (files.length === 0) return [];
  const input = asLines(files.map(({ commit, path }) => `${commit}:${path}`));
  const result = await runGit(folder, ['cat-file', '--batch-check'], { ...patiently, input });
  return linesOf(result).map((line) => /^(\w+) blob \d+$/.exec(line)?.[1]);
}
