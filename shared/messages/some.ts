import type { Message } from '../wording.ts';
import { say, type Given } from './say.ts';

/** The first few of a list, and how many more there are. */
export function someOf(items: readonly Given[], shown = 8): Message {
  const some = items.slice(0, shown);
  return items.length > shown
    ? say('code.andMore', { some, more: items.length - shown })
    : say('code.list', { some });
}
