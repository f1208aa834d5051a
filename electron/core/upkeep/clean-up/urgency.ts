import type { NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, sourcesOf, unclosed } from '#core/loom/links/graph.ts';
import type { Reader } from '#db/store.ts';

const leastUrgent = 1;

/** Work of priority 0 or 1, a part of such work, or what such work waits for. */
export function isUrgent(db: Reader, work: NodeRow): boolean {
  const dependants = db.all(unclosed(sourcesOf(work.id, 'blocked_by')));
  return [work, ...ancestorsOf(db, work.id), ...dependants].some(
    ({ priority }) => priority !== null && priority <= leastUrgent,
  );
}
