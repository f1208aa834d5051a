import { readBlobs, sizesOf } from '#core/kernel/git/cat-file.ts';
import type { GitPlace } from '#core/kernel/git/runner.ts';
import { limits } from '#shared/limits.ts';

/** By blob. One that is too large, or is no longer there, is absent. */
export type Contents = Map<string, Buffer>;

const itemsSized = 2000;
const remembered = { blobs: 32, bytesEach: 100_000 };

/** After one edit, the same few blobs are wanted three times running, and each reading starts git twice. */
const lastRead: Contents = new Map();

function remember(contents: Contents): void {
  if (contents.size > remembered.blobs) return;
  if (lastRead.size + contents.size > remembered.blobs) lastRead.clear();
  for (const [blob, content] of contents)
    if (content.length <= remembered.bytesEach) lastRead.set(blob, Buffer.from(content));
}

export function* inChunks<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Gives the items a few at a time, in their order, with the blobs that they name: about `bytes` of them each time. */
export async function* withContents<Item>(
  place: GitPlace,
  items: Item[],
  blobsOf: (item: Item) => string[],
  bytes: number,
): AsyncGenerator<[Item[], Contents]> {
  for (const sized of inChunks(items, itemsSized)) {
    const blobs = sized.flatMap(blobsOf);
    if (blobs.every((blob) => lastRead.has(blob))) {
      yield [sized, new Map(lastRead)];
      continue;
    }
    const sizes = await sizesOf(place, blobs);
    const readable = (item: Item): string[] =>
      blobsOf(item).filter((blob) => (sizes.get(blob) ?? Infinity) <= limits.tracedFileBytes);
    let [batch, taken]: [Item[], number] = [[], 0];
    for (const [position, item] of sized.entries()) {
      batch.push(item);
      for (const blob of readable(item)) taken += sizes.get(blob) ?? 0;
      if (taken < bytes && position < sized.length - 1) continue;
      const contents = await readBlobs(place, batch.flatMap(readable));
      remember(contents);
      yield [batch, contents];
      [batch, taken] = [[], 0];
    }
  }
}
