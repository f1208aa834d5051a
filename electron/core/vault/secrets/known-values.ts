import type { Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { shortestMasked } from '#shared/limits.ts';
import { Finder, type Sought } from '#shared/masking/finder.ts';
import { asBytes, maskedFormsOf } from '#shared/masking/forms.ts';

export type Secret = [name: string, value: string];
type Form = Sought & { value: string };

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
    for (const sought of this.#unlearnt([[name, value]])) this.#add(sought);
  }

  /** The same for many values or a long one, while other calls are answered. */
  learnInSlices(stage: Stage, secrets: Iterable<Secret>): Promise<void> {
    return new Slices(stage).read(this.#unlearnt(secrets), (_call, sought) => this.#add(sought));
  }

  /** A value counts as learnt once its last form has been taken. */
  *#unlearnt(secrets: Iterable<Secret>): Generator<Form> {
    for (const [name, value] of secrets) {
      if (this.#values.has(value)) continue;
      let isMasked = false;
      for (const form of maskedFormsOf(name, value, shortestMasked.inOutput)) {
        isMasked = true;
        yield { name, value, form };
      }
      if (isMasked) this.#values.add(value);
    }
  }

  #add({ name, value, form }: Form): void {
    this.inOutput.add({ name, form: asBytes(form) });
    if (Math.min(form.length, value.length) < shortestMasked.inLoom) return;
    this.inLoom.add({ name, form });
    if (!isOrdinaryWord(form)) this.unmistakable.add({ name, form });
  }

  holdsMoreThan(secrets: Record<string, string>): boolean {
    const given = new Set(Object.values(secrets));
    return [...this.#values].some((value) => !given.has(value));
  }
}
