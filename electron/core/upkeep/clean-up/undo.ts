import { isDeepStrictEqual } from 'node:util';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { lastReview, recordReview } from '#core/loom/authorship/ledger.ts';
import { currentRevision, readRevision, reviseNode } from '#core/loom/cards/cards.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode, updateNode } from '#core/loom/cards/rows.ts';
import { parentOf } from '#core/loom/links/graph.ts';
import { deleteLink, insertLink } from '#core/loom/links/links.ts';
import { balanceOf, setLimit, workAccount } from '#core/oversight/budgets/ledger.ts';
import { expectLeasesApart } from '#core/queue/claims/collisions.ts';
import { markReopened } from '#core/queue/work/closing.ts';
import { dropHold } from '#core/queue/work/holds.ts';
import { holdOn, settle } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import type { Link } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import type { FixStep } from './steps.ts';

/** Takes the steps back, last first. It throws where that would lose something done since. */
export function undoSteps(call: Call, steps: FixStep[]): void {
  for (const step of steps.toReversed()) {
    if (!('link' in step)) undoOnNode(call, step);
    else if (step.did === 'linked') deleteLink(call, step.link);
    else relink(call, step.link);
    settle(call, 'link' in step ? [step.link.from, step.link.to] : [step.id]);
  }
  expectLeasesApart(call.db);
}

function relink(call: Call, { from, relation, to }: Link): void {
  const [source, target] = [requireNode(call.db, from), requireNode(call.db, to)];
  if (relation === 'contains' && source.status === 'closed' && target.status !== 'closed') {
    throw overwrites(to, say('cleanUp.reopenedUnderClosed', { from }));
  }
  insertLink(call, source, relation, target);
}

function undoOnNode(call: Call, step: Exclude<FixStep, { link: Link }>): void {
  const { db } = call;
  const { id } = step;
  const node = requireNode(db, id);
  switch (step.did) {
    case 'revised': {
      const now = currentRevision(db, node);
      if (!isDeepStrictEqual(now.card, readRevision(db, id, step.from + 1).card)) {
        throw overwrites(
          id,
          say('cleanUp.editedAfterwards', { name: now.author.name, version: now.version }),
        );
      }
      const { card, attribution, author } = readRevision(db, id, step.from);
      // Only a check that the owner had seen is ever replaced, and it runs again only under their name.
      const restoresCheck = card.check !== undefined && card.check !== now.card.check;
      reviseNode(call, node, card, { attribution, author: restoresCheck ? undefined : author });
      return;
    }
    case 'retired':
      if (node.status !== 'retired') throw overwrites(id, say('cleanUp.restoredAfterwards'));
      updateNode(call, id, { status: step.was });
      return;
    case 'closed':
    case 'cancelled': {
      const parent = parentOf(db, id);
      if (node.status !== 'closed') throw overwrites(id, say('cleanUp.reopenedAfterwards'));
      if (parent?.status === 'closed') throw overwrites(parent.id, say('cleanUp.closedAfterwards', { id }));
      if (step.hold) db.run(query.replaceInto('holds').values(step.hold));
      appendTelarLine(call, id, 'reopened', say('cleanUp.fixUndone'));
      markReopened(call, id);
      if (step.was === 'review') updateNode(call, id, { status: 'review' });
      return;
    }
    case 'held':
      if (holdOn(db, id)?.at !== step.at) return;
      if (step.was) return void db.run(query.replaceInto('holds').values(step.was));
      dropHold(call, id);
      appendTelarLine(call, id, 'resumed', say('cleanUp.fixUndone'));
      return;
    case 'reviewed':
      if (!isDeepStrictEqual(lastReview(db, id), step.became))
        throw overwrites(id, say('cleanUp.reviewedAgain'));
      recordReview(db, id, currentRevision(db, node).attribution, step.was);
      call.changed(id);
      return;
    case 'widened':
      updateNode(call, id, { project: step.was });
      return;
    case 'limited':
      if (isDeepStrictEqual(balanceOf(db, workAccount(id)).limit, step.became))
        setLimit(call, workAccount(id), step.was);
      return;
    // One of its revisions still holds the confidential text, and only the owner's signature gives an approval.
    case 'confidential':
    case 'revoked':
  }
}

function overwrites(id: string, what: Message): TelarError {
  return new TelarError(
    'conflict',
    say('cleanUp.wouldOverwrite', { id, what }),
    `If a later fix did it, undo that one first. Otherwise: telar node revisions ${id}`,
  );
}
