import { readBlobs, sizesOf } from '#core/kernel/git/cat-file.ts';
import type { GitPlace } from '#core/kernel/git/runner.ts';
import { limits } from '#shared/limits.ts';

/** By blob. One that is too large, or is no longer there, is absent. */
export type Contents = Map<string, Buffer>;

const itemsSized = 2000;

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
    const sizes = await sizesOf(place, sized.flatMap(blobsOf));
    const readable = (item: Item): string[] =>
      blobsOf(item).filter((blob) => (sizes.get(blob) ?? Infinity) <= limits.tracedFileBytes);
    let [batch, taken]: [Item[], number] = [[], 0];
    for (const [position, item] of sized.entries()) {
      batch.push(item);
      for (const blob of readable(item)) taken += sizes.get(blob) ?? 0;
      if (taken < bytes && position < sized.length - 1) continue;
      yield [batch, await readBlobs(place, batch.flatMap(readable))];
      [batch, taken] = [[], 0];
    }
  }
}
