export class TooLarge extends Error {}

const characters = 3_000_000;
const nesting = 150;

/** Loops, variables and `eval` can make a short command expand without end, so all work on one is counted. */
export class Budget {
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
  let depth = 0;
  for (const [bracket] of source.matchAll(/[(){}]/g)) {
    depth = '({'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > nesting) throw new TooLarge();
  }
}
