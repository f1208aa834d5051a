const warningsShown = 100;

/** A warning names lines, files and ids. It never quotes a file, which its caller may not be allowed to read. */
export type Warn = (warning: string) => void;

export function warnOfSkip(warn: Warn, subject: string, fault: string): undefined {
  warn(`${subject} ${fault}, so it was skipped.`);
}

export class Warnings {
  readonly #shown = new Set<string>();
  #more = 0;

  readonly add: Warn = (warning) => {
    if (this.#shown.size < warningsShown) this.#shown.add(warning);
    else if (!this.#shown.has(warning)) this.#more += 1;
  };

  list(): string[] {
    return this.#more === 0 ? [...this.#shown] : [...this.#shown, `And ${this.#more} more warnings.`];
  }
}
