export interface Sought {
  form: string;
  /** The secret of which it is a form. */
  name: string;
}

export interface Occurrence extends Sought {
  start: number;
  /** Beyond the end of the text when the text stops partway through the form. */
  end: number;
}

const openingLength = 4;
const hashBits = 18;

/** A hash of four characters, given as a byte each. */
const hashOf = (window: number): number => Math.imul(window, 0x9e3779b1) >>> (32 - hashBits);
const slide = (window: number, text: string, to: number): number =>
  (window << 8) | (text.charCodeAt(to) & 0xff);

/** The characters of an opening at `start`, all but its last. */
const windowAt = (text: string, start: number): number =>
  slide(slide(slide(0, text, start), text, start + 1), text, start + 2);

/** A dot for each character, so that every count and offset of the text stays true. */
export const dotsFor = (text: string): string => text.replaceAll(/./gsu, '•');

/** Finds any of many strings of four characters or more, at about the cost of one table look-up a character. */
export class Finder {
  readonly #openings = new Uint8Array(1 << hashBits);
  readonly #byOpening = new Map<number, Sought[]>();
  /** For the last characters of a text, which are too few to be an opening. */
  readonly #byPrefix = new Map<string, Sought>();

  constructor(sought: Sought[] = []) {
    for (const each of sought) this.add(each);
  }

  get isEmpty(): boolean {
    return this.#byOpening.size === 0;
  }

  add(sought: Sought): void {
    const { form } = sought;
    const opening = hashOf(slide(windowAt(form, 0), form, openingLength - 1));
    this.#openings[opening] = 1;
    const others = this.#byOpening.get(opening);
    if (others === undefined) this.#byOpening.set(opening, [sought]);
    else others.push(sought);
    for (let length = 1; length < openingLength; length++) this.#byPrefix.set(form.slice(0, length), sought);
  }

  /** The longest form at the first place that has one. If more text may follow, the start of a form counts. */
  next(text: string, from: number, moreMayFollow = false): Occurrence | undefined {
    if (this.isEmpty) return undefined;
    const openings = this.#openings;
    const lastOpening = text.length - openingLength;
    let start = from;
    for (let window = start <= lastOpening ? windowAt(text, start) : 0; start <= lastOpening; start++) {
      window = slide(window, text, start + openingLength - 1);
      if (openings[hashOf(window)] === 0) continue;
      const longest = this.#longestAt(text, start, hashOf(window), moreMayFollow);
      if (longest !== undefined) return occurrence(longest, start);
    }
    for (; moreMayFollow && start < text.length; start++) {
      const begun = this.#byPrefix.get(text.slice(start));
      if (begun !== undefined) return occurrence(begun, start);
    }
    return undefined;
  }

  /** Each stretch of the text that forms cover, in order. Forms may overlap; the stretches do not. */
  *stretches(text: string): Generator<Occurrence> {
    let done = 0;
    for (let seen = this.next(text, 0); seen !== undefined; seen = this.next(text, seen.start + 1)) {
      if (seen.end <= done) continue;
      yield { ...seen, start: Math.max(seen.start, done) };
      done = seen.end;
    }
  }

  blot(text: string): string {
    let blotted = '';
    let done = 0;
    for (const { start, end } of this.stretches(text)) {
      blotted += text.slice(done, start) + dotsFor(text.slice(start, end));
      done = end;
    }
    return blotted + text.slice(done);
  }

  #longestAt(text: string, start: number, opening: number, moreMayFollow: boolean): Sought | undefined {
    let longest: Sought | undefined;
    for (const sought of this.#byOpening.get(opening) ?? []) {
      const { form } = sought;
      if (form.length <= (longest?.form.length ?? 0)) continue;
      const isThere =
        start + form.length <= text.length
          ? text.startsWith(form, start)
          : moreMayFollow && form.startsWith(text.slice(start));
      if (isThere) longest = sought;
    }
    return longest;
  }
}

function occurrence({ form, name }: Sought, start: number): Occurrence {
  return { form, name, start, end: start + form.length };
}
