import type { LoomEvent } from '#shared/events.ts';

export type Listener = (event: LoomEvent) => void;

export class EventBus {
  readonly #listeners = new Set<Listener>();

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  publish(events: LoomEvent[]): void {
    for (const event of events) for (const listener of this.#listeners) listener(event);
  }

  untilChanged(id: string, timeout: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        unsubscribe();
        signal.removeEventListener('abort', finish);
        resolve();
      };
      const timer = setTimeout(finish, signal.aborted ? 0 : timeout);
      const unsubscribe = this.subscribe((event) => {
        if (event.type === 'change' && event.ids.includes(id)) finish();
      });
      signal.addEventListener('abort', finish);
    });
  }
}
