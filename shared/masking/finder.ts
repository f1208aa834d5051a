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

/** A 16-bit hash of the three characters at `start`. */
const openingAt = (text: string, start: number): number =>
  ((text.charCodeAt(start) << 10) ^ (text.charCodeAt(start + 1) << 5) ^ text.charCodeAt(start + 2)) & 0xffff;

/** Finds any of many strings of three characters or more, at about the cost of one table look-up a character. */
export class Finder {
  readonly #openings = new Uint8Array(1 << 16);
  readonly #byInitial = new Map<number, Sought[]>();

  constructor(sought: Sought[]) {
    for (const each of sought.toSorted((a, b) => b.form.length - a.form.length)) {
      const initial = each.form.charCodeAt(0);
      this.#openings[openingAt(each.form, 0)] = 1;
      const others = this.#byInitial.get(initial);
      if (others === undefined) this.#byInitial.set(initial, [each]);
      else others.push(each);
    }
  }

  /** The longest form at the first place that has one. If more text may follow, the start of a form counts. */
  next(text: string, from: number, moreMayFollow = false): Occurrence | undefined {
    const openings = this.#openings;
    const last = text.length - 1;
    for (let start = from; start <= last; start++) {
      if (start + 2 <= last && openings[openingAt(text, start)] === 0) continue;
      for (const { form, name } of this.#byInitial.get(text.charCodeAt(start)) ?? []) {
        const end = start + form.length;
        const isThere =
          end <= text.length
            ? text.startsWith(form, start)
            : moreMayFollow && form.startsWith(text.slice(start));
        if (isThere) return { form, name, start, end };
      }
    }
    return undefined;
  }

  /** Puts a dot for each character, so that every count and offset of the text stays true. */
  blot(text: string): string {
    let blotted = '';
    let done = 0;
    for (let seen = this.next(text, 0); seen !== undefined; seen = this.next(text, seen.start + 1)) {
      if (seen.end <= done) continue;
      const start = Math.max(seen.start, done);
      blotted += text.slice(done, start) + text.slice(start, seen.end).replaceAll(/./gsu, '•');
      done = seen.end;
    }
    return blotted + text.slice(done);
  }
}
