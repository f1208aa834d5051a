import { setImmediate } from 'node:timers/promises';

/** Milliseconds. Another call needs several turns of the event loop, and waits for one slice in each. */
const sliceLength = 5;
const itemsBetweenLooks = 32;

/** For a list as long as a working tree. Other calls are answered as it goes, and a short one never yields. */
export async function forEachUnhurried<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => unknown,
): Promise<void> {
  let [end, seen] = [performance.now() + sliceLength, 0];
  for (const item of items) {
    visit(item);
    if (++seen % itemsBetweenLooks !== 0 || performance.now() < end) continue;
    await setImmediate();
    end = performance.now() + sliceLength;
  }
}
