import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ContentStore } from '#core/code/trees/store.ts';
import { isUnstored, type Version } from '#core/code/trees/versions.ts';
import { blobOf, isLink, modeOf, type Entry } from '#core/kernel/git/entries.ts';
import { writeBlob } from '#core/kernel/git/hash-object.ts';
import { mergeFiles, type MergedPart } from '#core/kernel/git/merge-file.ts';

export interface Merged {
  /** Where the two sides conflict, it has theirs. */
  version: Version;
  isClean: boolean;
}

/** As git tells them. */
export const isBinary = (content: Buffer): boolean => content.subarray(0, 8000).includes(0);

const isText = (version: Version): version is Entry =>
  version !== null && !isUnstored(version) && !isLink(version);

/** Makes in `ours` the change that leads from `ancestor` to `theirs`. */
export async function mergeVersions(
  store: ContentStore,
  ours: Version,
  ancestor: Version,
  theirs: Version,
): Promise<Merged> {
  if (ours === ancestor || ours === theirs) return { version: theirs, isClean: true };
  if (ancestor === theirs) return { version: ours, isClean: true };
  if (!isText(ours) || !isText(ancestor) || !isText(theirs)) return { version: theirs, isClean: false };

  const mode = modeOf(modeOf(ours) === modeOf(ancestor) ? theirs : ours);
  const [ourBlob, ancestorBlob, theirBlob] = [blobOf(ours), blobOf(ancestor), blobOf(theirs)];
  if (ourBlob === ancestorBlob) return { version: `${mode} ${theirBlob}`, isClean: true };
  if (theirBlob === ancestorBlob) return { version: `${mode} ${ourBlob}`, isClean: true };
  const contents = await Promise.all([ourBlob, ancestorBlob, theirBlob].map((blob) => store.read(blob)));
  if (contents.some(isBinary)) return { version: theirs, isClean: false };
  const { text, isClean } = await mergeTexts(
    store,
    contents.map((content) => content.toString('latin1')),
  );
  return { version: `${mode} ${await writeBlob(store.place, Buffer.from(text, 'latin1'))}`, isClean };
}

async function mergeTexts(store: ContentStore, texts: string[]): Promise<{ text: string; isClean: boolean }> {
  // Git takes a last line that gains its line end for a changed one, so that end is merged apart from the lines.
  const ends = texts.map((text) =>
    text === '' || text.endsWith('\n') ? '' : text.includes('\r\n') ? '\r\n' : '\n',
  );
  const [ourEnd = '', ancestorEnd, theirEnd = ''] = ends;
  const parts = await store.withScratch(async (folder) => {
    const files = [join(folder, 'ours'), join(folder, 'ancestor'), join(folder, 'theirs')] as const;
    await Promise.all(files.map((file, side) => writeFile(file, `${texts[side]}${ends[side]}`, 'latin1')));
    return mergeFiles(store.place, [...files]);
  });
  const settled = parts.map((part) => ('agreed' in part ? part.agreed : sideBySide(part)));
  const text = parts
    .map((part, position) => settled[position] ?? ('theirs' in part ? part.theirs : ''))
    .join('');
  const lacksEnd = (ourEnd === ancestorEnd ? theirEnd : ourEnd) !== '';
  return { text: lacksEnd ? text.replace(/\r?\n$/, '') : text, isClean: !settled.includes(undefined) };
}

/** Git calls it a conflict when two changes merely touch. Where they share no line, both are made. */
function sideBySide(conflict: Exclude<MergedPart, { agreed: string }>): string | undefined {
  const ancestor = linesOf(conflict.ancestor);
  const [ours, theirs] = [
    editOf(ancestor, linesOf(conflict.ours)),
    editOf(ancestor, linesOf(conflict.theirs)),
  ];
  const oursFirst = ours.end <= theirs.start;
  // Neither comes first, or both add lines at one place and either might.
  if (oursFirst === theirs.end <= ours.start) return undefined;
  const [first, second] = oursFirst ? [ours, theirs] : [theirs, ours];
  return [
    ...ancestor.slice(0, first.start),
    ...first.lines,
    ...ancestor.slice(first.end, second.start),
    ...second.lines,
    ...ancestor.slice(second.end),
  ].join('');
}

const linesOf = (text: string): string[] => text.match(/[^\n]*\n/g) ?? [];

/** The one stretch of `from` that, replaced by `lines`, gives `to`. */
function editOf(from: string[], to: string[]): { start: number; end: number; lines: string[] } {
  const most = Math.min(from.length, to.length);
  let [start, kept] = [0, 0];
  while (start < most && from[start] === to[start]) start++;
  while (start + kept < most && from.at(-1 - kept) === to.at(-1 - kept)) kept++;
  return { start, end: from.length - kept, lines: to.slice(start, to.length - kept) };
}
