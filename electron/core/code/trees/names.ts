import picomatch from 'picomatch';

export type Matcher = (path: string) => boolean;

/** It is compiled when it is first used, since together these lists would slow the core's start. */
export function anyOf(globs: string[]): Matcher {
  let matches: Matcher | undefined;
  return (path) => (matches ??= picomatch(globs, { dot: true }))(path);
}

/** Matches the names in any folder. */
export const anywhere = (names: string[]): Matcher => anyOf(names.map((name) => `**/${name}`));
