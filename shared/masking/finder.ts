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
const hashBits = 24;
/** The table that is read at every stride has only a hash's first 18 bits, so that it stays in the processor's cache. */
const droppedBits = 6;
const longestStride = 8;

/** A hash of the four characters at `start`. */
function hashAt(text: string, start: number): number {
  const packed =
    (text.charCodeAt(start) << 24) ^
    (text.charCodeAt(start + 1) << 16) ^
    (text.charCodeAt(start + 2) << 8) ^
    text.charCodeAt(start + 3);
  return Math.imul(packed, 0x9e3779b1) >>> (32 - hashBits);
}

/** A dot for each character but a line end, so that every count, offset and line number of the text stays true. */
export const dotsFor = (text: string): string => text.replaceAll(/[^\r\n]/gu, '•');

/**
 * Finds any of many strings of four characters or more. A form is longer than the stride, so one look-up at the end of
 * a stride tells whether any could begin in it, and most of a text is stepped over.
 */
export class Finder {
  /** Marks any four characters that begin within a stride of a form's opening. */
  readonly #nearOpening = new Uint8Array(1 << (hashBits - droppedBits));
  /** A bit for each opening. The forms of one long key file fill the smaller table, and leave this one sparse. */
  readonly #openings = new Uint8Array(1 << (hashBits - 3));
  readonly #byOpening = new Map<number, Sought[]>();
  /** For the last characters of a text, which are too few to be an opening. */
  readonly #byPrefix = new Map<string, Sought>();
  #stride = longestStride;

  constructor(sought: Sought[] = []) {
    for (const each of sought) this.add(each);
  }

  get isEmpty(): boolean {
    return this.#byOpening.size === 0;
  }

  add(sought: Sought): void {
    const { form } = sought;
    this.#stride = Math.min(this.#stride, form.length - openingLength + 1);
    for (let offset = 0; offset < this.#stride; offset++)
      this.#nearOpening[hashAt(form, offset) >>> droppedBits] = 1;
    const opening = hashAt(form, 0);
    this.#openings[opening >>> 3] = (this.#openings[opening >>> 3] ?? 0) | (1 << (opening & 7));
    const others = this.#byOpening.get(opening);
    if (others === undefined) this.#byOpening.set(opening, [sought]);
    else others.push(sought);
    for (let length = 1; length < openingLength; length++) this.#byPrefix.set(form.slice(0, length), sought);
  }

  /** The longest form at the first place that has one. If more text may follow, the start of a form counts. */
  next(text: string, from: number, moreMayFollow = false): Occurrence | undefined {
    if (this.isEmpty) return undefined;
    const nearOpening = this.#nearOpening;
    const openings = this.#openings;
    const stride = this.#stride;
    const lastOpening = text.length - openingLength;
    let start = from;
    while (start <= lastOpening) {
      const strideEnd = Math.min(start + stride - 1, lastOpening);
      if (nearOpening[hashAt(text, strideEnd) >>> droppedBits] === 0) start = strideEnd + 1;
      for (; start <= strideEnd; start++) {
        const opening = hashAt(text, start);
        const isOpening = (openings[opening >>> 3] ?? 0) & (1 << (opening & 7));
        const longest = isOpening && this.#longestAt(text, start, opening, moreMayFollow);
        if (longest) return occurrence(longest, start);
      }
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
