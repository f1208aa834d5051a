import { setImmediate } from 'node:timers/promises';
import type { Writer } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Call, ReadCall, Stage } from './call.ts';

/** Milliseconds. Another call needs several turns of the event loop, and waits for one slice in each. */
const sliceLength = 20;

interface EachSlice {
  /** Runs a slice's writes, inside its transaction. */
  around?: (db: Writer, write: () => boolean) => boolean;
  committed?: () => void;
}

/** Runs a long job in short slices, between which other calls are answered. */
export class Slices {
  readonly #stage: Stage;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  async read<Item>(items: Iterable<Item>, visit: (call: ReadCall, item: Item) => void): Promise<void> {
    const rest = items[Symbol.iterator]();
    while (this.#stage.read((call) => this.#slice(rest, (item) => visit(call, item)))) await setImmediate();
  }

  async map<Item, Result>(items: Item[], convert: (item: Item) => Result): Promise<Result[]> {
    const results: Result[] = [];
    await this.read(items, (_call, item) => results.push(convert(item)));
    return results;
  }

  /** One transaction a slice. What `visit` writes for one item is committed whole or not at all. */
  async write<Item>(
    items: Item[],
    visit: (call: Call, item: Item) => void,
    { around = (_db, write) => write(), committed }: EachSlice = {},
  ): Promise<void> {
    const rest = items.values();
    let more = items.length > 0;
    while (more) {
      more = await this.#stage.write((call) =>
        around(call.db, () => this.#slice(rest, (item) => visit(call, item))),
      );
      committed?.();
    }
  }

  progress(done: number, total: number): void {
    this.#stage.progress(done, total);
  }

  /** Says whether the time ran out before the items did. */
  #slice<Item>(rest: Iterator<Item>, visit: (item: Item) => void): boolean {
    if (this.#stage.signal.aborted) {
      throw new TelarError('unreachable', say('kernel.interrupted'));
    }
    const end = performance.now() + sliceLength;
    for (let next = rest.next(); !next.done; next = rest.next()) {
      visit(next.value);
      if (performance.now() > end) return true;
    }
    return false;
  }
}
