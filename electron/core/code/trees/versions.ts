import { blobOf, type Entry } from '#core/kernel/git/entries.ts';
import { unstoredCauses, type UnstoredCause } from '#shared/vocabulary.ts';

/** What a file held at one moment: an entry of the store, a note that it could not be stored, or null for no file. */
export type Version = Entry | null;

/** `stamp` tells one such version from the next. */
export const unstored = (cause: UnstoredCause, stamp: string): Version => `${cause} ${stamp}`;

export function whyUnstored(version: Version): UnstoredCause | undefined {
  return unstoredCauses.find((cause) => version?.startsWith(cause));
}

export const isUnstored = (version: Version): boolean => whyUnstored(version) !== undefined;

const emptyBlob = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391';

export const isEmptyFile = (version: Version): boolean => blobsOf([version]).includes(emptyBlob);

export function blobsOf(versions: Version[]): string[] {
  return versions.flatMap((version) => (version === null || isUnstored(version) ? [] : blobOf(version)));
}
