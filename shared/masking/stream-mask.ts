import { shortestMasked } from '../limits.ts';
import { Finder } from './finder.ts';
import { asBytes, maskedFormsOf } from './forms.ts';

/** So few characters of a value give nothing away, and a prompt may well end in them. */
const harmless = 3;

export const maskFor = (name: string): string => `[masked:${name}]`;

/**
 * Masks values in a stream of bytes, given and returned as one character a byte. It holds back only an ending that
 * could be the start of a value, so its memory is that of the longest one.
 */
export class StreamMask {
  readonly #finder: Finder;
  #held = '';
  /** How much of what is held has already been shown or masked. */
  #settled = 0;

  constructor(secrets: Record<string, string>) {
    this.#finder = new Finder(
      Object.entries(secrets).flatMap(([name, value]) =>
        Array.from(maskedFormsOf(name, value, shortestMasked.inOutput), (form) => ({
          name,
          form: asBytes(form),
        })),
      ),
    );
  }

  push(chunk: string): string {
    return this.#advance(this.#held + chunk, true);
  }

  /** For when the stream has gone quiet. If a value does follow, the rest of it is still masked. */
  release(): string {
    if (this.#held.length > harmless) return '';
    const shown = this.#held.slice(this.#settled);
    this.#settled = this.#held.length;
    return shown;
  }

  end(): string {
    return this.#advance(this.#held, false);
  }

  #advance(text: string, moreMayFollow: boolean): string {
    let shown = '';
    let done = this.#settled;
    let seen = this.#finder.next(text, 0, moreMayFollow);
    while (seen !== undefined && seen.end <= text.length) {
      if (seen.end > done) {
        shown += `${text.slice(done, seen.start)}${maskFor(seen.name)}`;
        done = seen.end;
      }
      // Values may overlap, so the search goes on from inside this one.
      seen = this.#finder.next(text, seen.start + 1, moreMayFollow);
    }
    const undecided = seen?.start ?? text.length;
    this.#held = text.slice(undecided);
    this.#settled = Math.max(0, done - undecided);
    return shown + text.slice(done, undecided);
  }
}
