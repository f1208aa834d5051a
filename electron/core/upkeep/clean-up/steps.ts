import { isDeepStrictEqual } from 'node:util';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { lastReview, recordReview, type Review } from '#core/loom/authorship/ledger.ts';
import { applyChanges, type CardChanges } from '#core/loom/cards/card-rules.ts';
import { cardOf, currentRevision, reviseNode, type Edit } from '#core/loom/cards/cards.ts';
import { appendTelarLine, lastLineId } from '#core/loom/cards/log.ts';
import { requireNode, updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { sourcesOf, unclosed } from '#core/loom/links/graph.ts';
import { addLink } from '#core/loom/links/linking.ts';
import { deleteLink, hasLink, insertLink } from '#core/loom/links/links.ts';
import { grantsOn, revokeGrant } from '#core/oversight/approvals/grants.ts';
import { balanceOf, setLimit, workAccount } from '#core/oversight/budgets/ledger.ts';
import { expectChildrenClosed, markClosed } from '#core/queue/work/closing.ts';
import { putOnHold, type NewHold } from '#core/queue/work/holds.ts';
import { holdOn, settle } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import type { Link } from '#shared/cards.ts';
import { say } from '#shared/messages/say.ts';
import type { Budget } from '#shared/operations/oversight/budgets.ts';
import type { NodeStatus } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';

/** One thing that a fix did, with what it takes to undo it. Text is not copied here: revisions hold it. */
export type FixStep =
  | { did: 'revised'; id: string; from: number }
  | { did: 'linked' | 'unlinked'; link: Link }
  | { did: 'retired'; id: string; was: NodeStatus }
  | { did: 'closed' | 'cancelled'; id: string; was: NodeStatus; hold?: Row<'holds'> }
  | { did: 'held'; id: string; at: number; was?: Row<'holds'> }
  | { did: 'limited'; id: string; was: Budget; became: Budget }
  | { did: 'reviewed'; id: string; was: Review; became: Review }
  | { did: 'widened'; id: string; was: string }
  | { did: 'confidential' | 'revoked'; id: string };

/** The only ways in which a fix writes. Each notes its step, so every fix can be previewed and undone. */
export class Recorder {
  readonly call: Call;
  readonly steps: FixStep[] = [];

  constructor(call: Call) {
    this.call = call;
  }

  revise(id: string, changes: CardChanges, edit?: Edit): void {
    const node = requireNode(this.call.db, id);
    const before = cardOf(this.call.db, node);
    const card = applyChanges(node.type, before, changes);
    if (isDeepStrictEqual(card, before)) return;
    reviseNode(this.call, node, card, edit);
    settle(this.call, [id]);
    this.steps.push({ did: 'revised', id, from: node.version });
  }

  link(link: Link): void {
    const { db } = this.call;
    if (hasLink(db, link)) return;
    // `addLink` would go on to retire the target and copy its links, in steps that nobody noted.
    if (link.relation === 'replaces')
      insertLink(this.call, requireNode(db, link.from), 'replaces', requireNode(db, link.to));
    else addLink(this.call, link);
    this.steps.push({ did: 'linked', link });
  }

  unlink(link: Link): void {
    deleteLink(this.call, link);
    settle(this.call, [link.from, link.to]);
    this.steps.push({ did: 'unlinked', link });
  }

  retire({ id, status }: NodeRow): void {
    updateNode(this.call, id, { status: 'retired' });
    this.steps.push({ did: 'retired', id, was: status });
  }

  close(id: string, did: 'closed' | 'cancelled', result: Message): void {
    const { call } = this;
    const work = requireNode(call.db, id);
    expectChildrenClosed(call.db, work);
    this.revise(id, { result: result.text }, { author: telarAuthor });
    this.steps.push({ did, id, was: work.status, hold: holdOn(call.db, id) });
    appendTelarLine(call, id, did, result);
    updateNode(call, id, { cancelled: did === 'cancelled' ? 1 : 0 });
    markClosed(call, id);
  }

  /** As any cancelling does, so that nothing starts on a premise that is gone. */
  holdDependantsOf(blocker: string): void {
    const { call } = this;
    for (const { id } of call.db.all(unclosed(sourcesOf(blocker, 'blocked_by')))) {
      if (holdOn(call.db, id) !== undefined) continue;
      this.hold(id, {
        author: telarAuthor,
        evidence: say('cleanUp.blockerCancelled', { blocker }),
        needed: say('log.decideAgain'),
      });
    }
  }

  hold(id: string, hold: NewHold): void {
    this.steps.push({ did: 'held', id, at: this.call.now, was: holdOn(this.call.db, id) });
    putOnHold(this.call, id, hold);
  }

  limit(id: string, became: Budget): void {
    this.steps.push({ did: 'limited', id, was: balanceOf(this.call.db, workAccount(id)).limit, became });
    setLimit(this.call, workAccount(id), became);
  }

  /** Its standing approvals, and the trust that agents have on it. */
  endStandingApprovals(id: string): void {
    const grants = grantsOn(this.call, id);
    for (const grant of grants) revokeGrant(this.call, grant.id);
    const trusts = this.call.db.run(query.deleteFrom('trusts').where('destination', '=', id));
    if (grants.length + trusts > 0) this.steps.push({ did: 'revoked', id });
  }

  review(node: NodeRow): void {
    const { db } = this.call;
    const { id } = node;
    const became = { version: node.version, line: lastLineId(db, id) };
    this.steps.push({ did: 'reviewed', id, was: lastReview(db, id), became });
    recordReview(db, id, currentRevision(db, node).attribution, became);
    this.call.changed(id);
  }

  /** From one project to all. */
  widen(id: string, was: string): void {
    updateNode(this.call, id, { project: null });
    this.steps.push({ did: 'widened', id, was });
  }

  conceal(id: string): void {
    updateNode(this.call, id, { confidential: 1 });
    this.steps.push({ did: 'confidential', id });
  }
}
