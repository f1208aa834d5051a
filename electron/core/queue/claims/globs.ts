import picomatch from 'picomatch';
import { memoised } from '#shared/memoised.ts';

export const anyDepth = '**';
export const wildcard = /[*?[\]{}()]/;

export const matcherOf = memoised((glob) => picomatch(glob, { dot: true }));

const covererOf = memoised((glob) => {
  const plain = segmentsOf(glob).join('/') || anyDepth;
  return picomatch([plain, `${plain}/**`], { dot: true });
});

export function segmentsOf(glob: string): string[] {
  return glob.split('/').filter((segment) => segment !== '' && segment !== '.');
}

/** Whether a project-relative path is covered by a glob, or lies in a folder that is. */
export function covers(globs: string[], path: string): boolean {
  return globs.some((glob) => covererOf(glob)(path));
}

/** For many globs and many paths. A path is tried only against the globs that name one of its parts. */
export class GlobIndex<Owner> {
  readonly #byMark = new Map<string, { glob: string; owner: Owner }[]>();

  constructor(entries: Iterable<[glob: string, owner: Owner]>) {
    for (const [glob, owner] of entries) {
      const [mark = ''] = marksOf(glob).sort((a, b) => this.#under(a).length - this.#under(b).length);
      if (!this.#byMark.has(mark)) this.#byMark.set(mark, []);
      this.#under(mark).push({ glob, owner });
    }
  }

  get isEmpty(): boolean {
    return this.#byMark.size === 0;
  }

  /** The owners of the globs that cover a path. */
  covering(path: string): Owner[] {
    const marks = path.split('/').flatMap((name) => [name, `*${endingOf(name)}`]);
    return ['', ...new Set(marks)].flatMap((mark) =>
      this.#under(mark).flatMap(({ glob, owner }) => (covererOf(glob)(path) ? [owner] : [])),
    );
  }

  #under(mark: string): { glob: string; owner: Owner }[] {
    return this.#byMark.get(mark) ?? [];
  }
}

const endingOf = (name: string): string => /\.[^.]*$/.exec(name)?.[0] ?? '';

/** What every path that a glob covers must have: each fixed name in it, and each fixed ending. */
function marksOf(glob: string): string[] {
  // A negation, an escape, or alternatives that span folders, leave nothing certain.
  if (/[!\\|"]|[{([][^})\]]*\//.test(glob)) return [];
  return segmentsOf(glob).flatMap((segment) => {
    if (!wildcard.test(segment)) return segment;
    return /\.\w+$/.test(segment) ? `*${endingOf(segment)}` : [];
  });
}
