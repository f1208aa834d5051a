import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';

const warningsShown = 100;

/** A warning names lines, files and ids. It never quotes a file, which its caller may not be allowed to read. */
export type Warn = (warning: Message) => void;

export function warnOfSkip(warn: Warn, subject: Said, fault: Message): undefined {
  warn(say('imports.skipped', { subject, fault }));
}

export class Warnings {
  readonly #shown = new Map<string, Message>();
  #more = 0;

  readonly add: Warn = (warning) => {
    if (this.#shown.size < warningsShown) this.#shown.set(warning.text, warning);
    else if (!this.#shown.has(warning.text)) this.#more += 1;
  };

  list(): Message[] {
    return this.#more === 0
      ? [...this.#shown.values()]
      : [...this.#shown.values(), say('imports.moreWarnings', { count: this.#more })];
  }
}
