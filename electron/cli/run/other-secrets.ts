import { maskFor } from '#shared/masking/stream-mask.ts';
import type { Output } from '#shared/operations/index.ts';

/** Takes one character a byte. */
export type FindSecrets = (bytes: string) => Promise<Output<'command.mask'>['found']>;

/** The core searches this much in a few milliseconds. */
const batchBytes = 1024 * 1024;
/** How much of what was shown is searched again, for a value that began there. */
const overlap = 4096;
/** Milliseconds for which an unfinished line waits for its end. */
const lineDelay = 250;

/**
 * Masks the values that a command was not given. They never leave the core, so the output goes there instead. The core
 * knows only whole values, and each line of one is sought alone, so output is passed on by whole lines.
 */
export class OtherSecretsMask {
  readonly #find: FindSecrets;
  readonly #show: (bytes: string) => void;
  #waiting = '';
  #shown = '';
  #searching: Promise<void> | undefined;
  #lineTimer: NodeJS.Timeout | undefined;
  #isLineDue = false;

  constructor(find: FindSecrets, show: (bytes: string) => void) {
    this.#find = find;
    this.#show = show;
  }

  get isFull(): boolean {
    return this.#waiting.length >= batchBytes;
  }

  push(bytes: string): void {
    this.#waiting += bytes;
    this.#advance();
  }

  async end(): Promise<void> {
    while (this.#searching !== undefined || this.#waiting !== '') {
      this.#isLineDue = true;
      this.#advance();
      await this.#searching;
    }
    clearTimeout(this.#lineTimer);
  }

  #advance(): void {
    if (this.#searching !== undefined || this.#waiting === '') return;
    const ready = this.#readyLength();
    if (ready === 0) {
      this.#lineTimer ??= setTimeout(() => {
        this.#isLineDue = true;
        this.#advance();
      }, lineDelay);
      return;
    }
    clearTimeout(this.#lineTimer);
    this.#lineTimer = undefined;
    this.#isLineDue = false;
    this.#searching = this.#masked(ready).then((masked) => {
      this.#searching = undefined;
      // The next search is sent first, so that the core works while this is written.
      this.#advance();
      this.#show(masked);
    });
  }

  #readyLength(): number {
    const { length } = this.#waiting;
    if (this.#isLineDue) return length;
    const wholeLines = this.#waiting.lastIndexOf('\n') + 1;
    return wholeLines === 0 && this.isFull ? length - overlap : wholeLines;
  }

  /** What follows the ready part is searched too, so that a value which lies across its end is masked whole. */
  async #masked(ready: number): Promise<string> {
    const text = this.#shown + this.#waiting;
    const from = this.#shown.length;
    this.#waiting = '';
    let masked = '';
    let done = from;
    for (const { name, start, end } of await this.#find(text)) {
      if (end <= done || start >= from + ready) continue;
      masked += text.slice(done, start) + maskFor(name);
      done = end;
    }
    const until = Math.max(done, from + ready);
    this.#shown = text.slice(Math.max(0, until - overlap), until);
    this.#waiting = text.slice(until) + this.#waiting;
    return masked + text.slice(done, until);
  }
}
