import { shortestMasked } from '#shared/limits.ts';
import { Finder } from '#shared/masking/finder.ts';
import { asBytes, maskedFormsOf } from '#shared/masking/forms.ts';

/** A password such as "postgres" is also a word that cards use. */
export const isOrdinaryWord = (text: string): boolean => /^\p{L}\p{Ll}{0,9}$/u.test(text);

/** The values that are masked. One that was rotated away stays among them, since it may still work somewhere. */
export class KnownValues {
  /** For text that is about to be stored. */
  readonly inLoom = new Finder();
  /** For a command's output, one character a byte. */
  readonly inOutput = new Finder();
  /** What may be redacted from stored text without asking the owner, because it cannot be there by chance. */
  readonly unmistakable = new Finder();
  readonly #values = new Set<string>();

  learn(name: string, value: string): void {
    if (this.#values.has(value)) return;
    for (const form of maskedFormsOf(name, value, shortestMasked.inOutput)) {
      this.#values.add(value);
      this.inOutput.add({ name, form: asBytes(form) });
      if (Math.min(form.length, value.length) < shortestMasked.inLoom) continue;
      this.inLoom.add({ name, form });
      if (!isOrdinaryWord(form)) this.unmistakable.add({ name, form });
    }
  }

  holdsMoreThan(secrets: Record<string, string>): boolean {
    const given = new Set(Object.values(secrets));
    return [...this.#values].some((value) => !given.has(value));
  }
}
