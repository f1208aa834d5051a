import type { Actor, Place } from '#core/kernel/dispatch/call.ts';
import { findNode, requireNode } from '#core/loom/cards/rows.ts';
import { hasLink } from '#core/loom/links/links.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { say } from '#shared/messages/say.ts';
import type { OperationName } from '#shared/operations/index.ts';
import type {
  Loosening,
  Proposal,
  ProposalReceipt,
  ProposalSummary,
  WriteEffect,
} from '#shared/operations/oversight/proposals.ts';
import { iso } from '#shared/time.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';

export type ProposalRow = Row<'proposals'>;

export interface ProposedWrite {
  operation: OperationName;
  input: Pick<Proposal, 'correction'>;
  actor: Actor;
  place: Place;
}

const reasonsNamed = 5;
const linksTitled = 100;

const wordings: Record<Loosening['code'], (node: Said, rule: string) => Message> = {
  changes_rule: (node) => say('oversight.changeInForce', { node }),
  retires_rule: (node) => say('oversight.retireCard', { node }),
  restores_rule: (node) => say('oversight.bringBack', { node }),
  drops_rule: (node, rule) => say('oversight.takeRuleAway', { rule, node }),
  changes_profile: (node) => say('oversight.changeProfile', { node }),
  lists_secret: (node) => say('oversight.listSecret', { node }),
  weakens_production: (node) => say('oversight.weakenProduction', { node }),
  moves_card: (node) => say('oversight.moveCard', { node }),
  discloses: (node) => say('oversight.endConfidentiality', { node }),
};

/** Goes on from "It would". */
export function describeReasons(reasons: Loosening[]): Message {
  const named = reasons
    .slice(0, reasonsNamed)
    .map(({ code, node, rule = '' }) =>
      wordings[code](node.startsWith('new-') ? say('oversight.newCard') : node, rule),
    );
  return say('kernel.clauses', {
    parts: [
      ...named,
      ...(reasons.length > reasonsNamed
        ? [say('oversight.more', { count: reasons.length - reasonsNamed })]
        : []),
    ],
  });
}

export function readProposal(row: ProposalRow): {
  write: ProposedWrite;
  effect: WriteEffect;
  reasons: Loosening[];
} {
  return {
    write: JSON.parse(row.write) as ProposedWrite,
    effect: JSON.parse(row.effect) as WriteEffect,
    reasons: JSON.parse(row.reasons) as Loosening[],
  };
}

export function receiptOf({ id, status, comment, ...row }: ProposalRow): ProposalReceipt {
  const reasons = JSON.parse(row.reasons) as Loosening[];
  const message = {
    pending:
      `Nothing has changed yet. This would ${describeReasons(reasons).text}, so it waits for the owner as ${id}. ` +
      `Go on under the present limits, or wait: telar proposal wait ${id}`,
    accepted: `${id} was accepted, and the change is made.`,
    rejected: `${id} was rejected, and nothing was changed.`,
  }[status];
  return { id, status, reasons, message, comment: comment ?? undefined };
}

export function summariseProposal(row: ProposalRow): ProposalSummary {
  return {
    ...receiptOf(row),
    title: row.title,
    operation: (JSON.parse(row.write) as ProposedWrite).operation,
    session: row.session,
    work: row.work ?? undefined,
    createdAt: iso(row.created_at),
    decidedAt: iso(row.decided_at),
  };
}

export function presentProposal(db: Reader, row: ProposalRow): Proposal {
  const { write, effect, reasons } = readProposal(row);
  const links = [...effect.unlinked, ...effect.linked].slice(0, linksTitled);
  const named = [
    row.work,
    ...reasons.flatMap(({ node, rule }) => [node, rule]),
    ...links.flatMap(({ from, to }) => [from, to]),
  ];
  const titles = Object.fromEntries(
    effect.changes.map(({ id, before, after }) => [id, (before ?? after).card.title]),
  );
  for (const id of new Set(named)) if (id) titles[id] ??= findNode(db, id)?.title ?? id;
  return {
    ...summariseProposal(row),
    ...effect,
    correction: write.input.correction,
    titles,
    stale: row.status === 'pending' && isStale(db, effect),
  };
}

export function isStale(db: Reader, { changes, unlinked }: WriteEffect): boolean {
  const hasMoved = changes.some(({ id, type, before, after }) => {
    if (before === undefined) return false;
    const { version, status, project } = requireNode(db, id);
    if (before.project !== after.project && before.project !== (project ?? undefined)) return true;
    // Work is claimed and released all the time, and says the same afterwards.
    return version !== before.version || (type !== 'work' && status !== before.status);
  });
  return hasMoved || unlinked.some((link) => !hasLink(db, link));
}
