import { requireNode, toSummary, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf } from '#core/loom/links/graph.ts';
import type { Reader } from '#db/store.ts';
import type { Output } from '#shared/operations/index.ts';
import type { Reached } from '#shared/operations/queue/work.ts';
import { unclosedParts, waitingFor } from './cancelling.ts';
import { partsCancelledWith } from './reopening-parts.ts';

const named = 20;

/** The other work that cancelling this one would change or, if it is closed, that reopening it would. */
export function reachOf(db: Reader, work: NodeRow): Output<'work.reach'> {
  const present = (ids: string[]): Reached => ({
    items: ids.slice(0, named).map((id) => toSummary(requireNode(db, id))),
    count: ids.length,
  });
  const isClosed = work.status === 'closed';
  const parts = isClosed ? partsCancelledWith(db, work) : unclosedParts(db, work.id).map(({ id }) => id);
  const ancestors = ancestorsOf(db, work.id).flatMap(({ id, status }) => (status === 'closed' ? id : []));
  const dependants = new Set(waitingFor(db, [work.id, ...parts, ...ancestors]).map(({ source }) => source));
  return { parts: present(parts), dependants: present([...dependants]), ancestors: present(ancestors) };
}
