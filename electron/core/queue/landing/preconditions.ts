import { whereIsCode } from '#core/code/changes/whereabouts.ts';
import { sumOfWork } from '#core/code/changes/work-changes.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { planOf } from '#core/queue/plans/plans.ts';
import { isWaiting } from '#core/queue/review/waiting.ts';
import { type Reader } from '#db/store.ts';
import { say } from '#shared/messages/say.ts';
import { cannotLand } from './refusal.ts';

/** Of a plan that has run, what has joined its branch may land while the rest waits. */
export function expectFinished(db: Reader, id: string): void {
  const { status, cancelled } = requireNode(db, id, 'work');
  if (cancelled) throw cannotLand(say('landing.cancelled', { work: id }));
  if (status !== 'closed' && status !== 'review' && !planOf(db, id)?.branch)
    throw cannotLand(say('landing.unfinished', { work: id }));
}

/** Alone, a work would land without the code that it builds on. One that the owner skipped in Review does not hold it back. */
export async function expectBlockersLanded(workshop: Workshop, books: Books, work: string): Promise<void> {
  const blockers = books.read(({ db }) =>
    db.all(targetsOf(work, 'blocked_by')).filter(({ id }) => isWaiting(db, id)),
  );
  for (const { id } of blockers) {
    const trees = (await sumOfWork(workshop, books, id)).trees.filter(
      ({ repository }) => repository !== undefined,
    );
    const code = await workshop.withStore((store) => whereIsCode(store, trees));
    if (code === 'uncommitted' || code === 'unmerged')
      throw cannotLand(say('landing.blockerUnlanded', { work, blocker: id }), `telar work land ${id}`);
  }
}
