import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'pathe';
import { catchUp } from '#core/code/changes/catch-up.ts';
import { statsOf } from '#core/code/trees/disk.ts';
import { generatedAmong } from '#core/code/trees/generated.ts';
import { lastSeen, rootOf } from '#core/code/trees/root.ts';
import { whyUnstored } from '#core/code/trees/versions.ts';
import type { OpenTree } from '#core/code/trees/workshop.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { blobOf } from '#core/kernel/git/entries.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { isShownTo } from '#core/loom/confidentiality/visibility.ts';
import { limits } from '#shared/limits.ts';
import type { AuthoredRange } from '#shared/operations/code/lines.ts';
import type { LeftOutCause } from '#shared/vocabulary.ts';
import { countedFile } from './counting/counted-files.ts';
import { isNeverTraced, whyLeftOut } from './left-out.ts';
import { human, runsOf, type Author } from './matching/author.ts';
import { aiAuthorsAmong, readAtOf, type AiAuthor } from './memory/ai-authors.ts';
import { keptAuthorsOf } from './memory/versions.ts';
import type { NamedFile } from './named-file.ts';

export interface FileContent {
  version: string;
  content: Buffer;
}

const idOf = (content: Buffer): string =>
  createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');

/** What a file holds now, once the change that led to it is recorded. A content that is known needs no look at the tree. */
export async function presentContentOf(tree: OpenTree, file: NamedFile): Promise<FileContent | LeftOutCause> {
  const { books, top, store } = tree;
  const onDisk = join(top, file.inTree);
  if (tree.isPrivate(onDisk)) return 'private';
  if (isNeverTraced(file.path)) return 'generated';
  if ((statsOf(onDisk)?.size ?? 0) > limits.tracedFileBytes) return 'too_large';
  const content = await readFile(onDisk);
  const cause = whyLeftOut(content);
  if (cause) return cause;

  const version = idOf(content);
  const counted = books.read(({ db }) => countedFile(db, file));
  if (counted?.version === version) return counted.left_out ?? { version, content };
  if ((await generatedAmong(top, [file.inTree])).size > 0) return 'generated';
  if (books.read(({ db }) => keptAuthorsOf(db, { ...file, version }))) return { version, content };

  const root = (await catchUp(tree)) && (await rootOf(tree));
  const seen = root && (await lastSeen(tree, root, [file.inTree])).get(file.inTree);
  if (!seen || whyUnstored(seen)) return 'ignored';
  return {
    version: blobOf(seen),
    content: blobOf(seen) === version ? content : await store.read(blobOf(seen)),
  };
}

/** Its work, unless the caller may not know of that. */
export function workShownOf({ db, actor }: ReadCall, { work }: AiAuthor): string | undefined {
  return work !== null && isShownTo(actor, requireNode(db, work)) ? work : undefined;
}

/** `more` adds to what is said of an AI's lines. Neighbours of which the same is said make one range. */
export function rangesOf<More extends object>(
  call: ReadCall,
  authors: Author[],
  more?: (author: AiAuthor) => More,
): (AuthoredRange & Partial<More>)[] {
  const described = new Map(
    [...aiAuthorsAmong(call.db, authors)].map(([key, ai]) => [
      key,
      JSON.stringify({
        author: 'ai',
        work: workShownOf(call, ai),
        read: readAtOf(ai) !== undefined,
        ...more?.(ai),
      }),
    ]),
  );
  const [byHand, byNobody] = ['human', 'unknown'].map((author) => JSON.stringify({ author }));
  let last = 0;
  return runsOf(authors.map((author) => described.get(author) ?? (author === human ? byHand : byNobody))).map(
    ([description = '', lines]) => ({
      from: last + 1,
      to: (last += lines),
      ...(JSON.parse(description) as Omit<AuthoredRange, 'from' | 'to'> & Partial<More>),
    }),
  );
}
