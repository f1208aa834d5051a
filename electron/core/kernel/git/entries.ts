/** What git holds of a file, as it writes it: the mode, a blank and the blob's id. */
export type Entry = string;

export const blobOf = (entry: Entry): string => entry.slice('100644 '.length);
export const modeOf = (entry: Entry): string => entry.slice(0, '100644'.length);
export const isLink = (entry: Entry): boolean => modeOf(entry) === '120000';

/** Null for a file that is absent, and for a submodule or a folder. */
export function entryOf(mode: string | undefined, blob: string | undefined): Entry | null {
  return /^1[02]0\d{3}$/.test(mode ?? '') ? `${mode} ${blob}` : null;
}

export interface FileDifference {
  path: string;
  before: Entry | null;
  after: Entry | null;
}

/** Reads `--raw -z`. Whatever else stands between the files, such as a commit's id, begins a new group. */
export function readRaw(fields: string[]): FileDifference[][] {
  const groups: FileDifference[][] = [[]];
  for (let at = 0; at < fields.length; at++) {
    const field = (fields[at] ?? '').trimStart();
    if (!field.startsWith(':')) {
      groups.push([]);
      continue;
    }
    const [oldMode, newMode, oldBlob, newBlob] = field.slice(1).split(' ');
    const path = fields[++at] ?? '';
    groups.at(-1)?.push({ path, before: entryOf(oldMode, oldBlob), after: entryOf(newMode, newBlob) });
  }
  return groups;
}
