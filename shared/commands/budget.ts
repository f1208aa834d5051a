import type { SimpleCommand } from './reading.ts';

export class TooLarge extends Error {}

const characters = 3_000_000;
const nesting = 150;

/** Loops, variables and `eval` can make a short command expand without end, so all work on one is counted. */
export class ReadingAllowance {
  #left = characters;
  #depth = 0;

  spend(cost: number): void {
    this.#left -= cost;
    if (this.#left < 0) throw new TooLarge();
  }

  descend<Result>(visit: () => Result): Result {
    this.spend(100);
    if (++this.#depth > nesting) throw new TooLarge();
    const result = visit();
    this.#depth--;
    return result;
  }
}

const longestCommand = 256 * 1024;
const mostHeredocs = 3000;

/** The parser itself slows down on deep nesting and on many heredocs, so it is never shown them. */
export function assertParsable(source: string): void {
  if (source.length > longestCommand || source.split('<<').length > mostHeredocs) throw new TooLarge();
  assertShallow(source);
  // A quoted closing bracket closes nothing, and would hide the depth from the first count.
  assertShallow(source.replaceAll(/\\[)}]|(["'])[^"'\n({]{0,200}\1/g, ''));
}

function assertShallow(source: string): void {
  let depth = 0;
  for (const [bracket] of source.matchAll(/[(){}]/g)) {
    depth = '({'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > nesting) throw new TooLarge();
  }
}

const mostPaths = 2000;
const pathsInASearch = 10;

/** The caller looks each path up on disk and compiles each glob, which a few wildcards too many make endless. */
export function assertCheckable(steps: SimpleCommand[]): void {
  let paths = 0;
  for (const target of steps.flatMap((step) => [
    ...step.reads,
    ...step.writes,
    ...step.handed,
    ...step.loads,
  ])) {
    const globs = [target.glob ?? '', ...(target.only ?? []), ...(target.except ?? [])];
    paths += globs.length + (target.glob || target.reach ? pathsInASearch : 0);
    if (paths > mostPaths || globs.some((glob) => glob.length > 1000 || glob.split(/\*+/).length > 9))
      throw new TooLarge();
  }
}
