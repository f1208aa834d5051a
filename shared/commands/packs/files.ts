import picomatch from 'picomatch';
import { memoised } from '../../memoised.ts';
import { packs } from './index.ts';
import { packNames, type PackName } from './names.ts';
import type { FileEntry } from './pack.ts';

/** An entry with its globs as two patterns, so that a path costs two tests however many globs there are. */
interface CompiledEntry extends FileEntry {
  names: RegExp;
  places: RegExp;
}

function anyOf(globs: string[]): RegExp {
  const sources = globs.map((glob) => picomatch.makeRe(glob, { dot: true, posix: true }).source);
  // Case is ignored because the usual disks of macOS and Windows ignore it.
  return new RegExp(sources.join('|') || '(?!)', 'i');
}

const compiled = memoised((pack): CompiledEntry[] =>
  (packs[pack as PackName].files ?? []).map((entry) => ({
    ...entry,
    names: anyOf(entry.globs.filter((glob) => !glob.includes('/'))),
    places: anyOf(entry.globs.filter((glob) => glob.includes('/'))),
  })),
);

export function fileEntriesOn(packsOff: readonly PackName[]): CompiledEntry[] {
  return packNames.filter((pack) => !packsOff.includes(pack)).flatMap((pack) => compiled(pack));
}
