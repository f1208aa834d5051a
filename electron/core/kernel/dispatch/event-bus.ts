import { TelarError } from '#shared/errors.ts';
import type { LoomEvent } from '#shared/events.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';

export type Listener = (event: LoomEvent) => void;

export class EventBus {
  readonly #listeners = new Set<Listener>();

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    if (this.#listeners.size >= limits.waiting) {
      throw new TelarError('rate_limited', say('kernel.tooManyWaiting', { waiting: limits.waiting }));
    }
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  publish(events: LoomEvent[]): void {
    for (const event of events) for (const listener of this.#listeners) listener(event);
  }

  untilChanged(id: string, timeout: number, signal: AbortSignal): Promise<void> {
    return this.until((event) => event.type === 'change' && event.ids.includes(id), timeout, signal);
  }

  until(isAwaited: (event: LoomEvent) => boolean, timeout: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        unsubscribe();
        signal.removeEventListener('abort', finish);
        resolve();
      };
      const unsubscribe = this.subscribe((event) => {
        if (isAwaited(event)) finish();
      });
      const timer = setTimeout(finish, signal.aborted ? 0 : timeout);
      signal.addEventListener('abort', finish);
    });
  }
}
