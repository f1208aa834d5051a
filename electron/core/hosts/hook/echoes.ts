import { hash } from 'node:crypto';
import { second } from '#shared/time.ts';
import type { Answer, HookEvent } from '../adapters/adapter.ts';

const keptFor = 10 * second;

interface Heard {
  sources: Set<string>;
  answer: Promise<Answer | undefined>;
  at: number;
}

/** A host may run several of Telar's hooks for one event: the project's, the user's, and another host's. One acts. */
export class Echoes {
  /** Oldest first. */
  readonly #recent = new Map<string, Heard>();

  /** The same event from a source that has sent it before is a new one. An echo repeats a refusal, and nothing else. */
  async once(
    event: HookEvent,
    source: string,
    act: () => Promise<Answer | undefined>,
  ): Promise<Answer | undefined> {
    const now = performance.now();
    for (const [digest, { at }] of this.#recent) {
      if (at > now - keptFor) break;
      this.#recent.delete(digest);
    }
    const digest = hash('sha256', JSON.stringify(event));
    const first = this.#recent.get(digest);
    if (first !== undefined && !first.sources.has(source)) {
      first.sources.add(source);
      return { refusal: (await first.answer)?.refusal, isEcho: true };
    }
    const answer = act();
    this.#recent.delete(digest);
    this.#recent.set(digest, { sources: new Set([source]), answer, at: now });
    return answer;
  }
}
