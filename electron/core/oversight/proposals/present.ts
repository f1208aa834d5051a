import type { Actor, Place } from '#core/kernel/dispatch/call.ts';
import { findNode, requireNode } from '#core/loom/cards/rows.ts';
import { hasLink } from '#core/loom/links/links.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import type { OperationName } from '#shared/operations/index.ts';
import type {
  Loosening,
  Proposal,
  ProposalReceipt,
  ProposalSummary,
  WriteEffect,
} from '#shared/operations/oversight/proposals.ts';
import { iso } from '#shared/time.ts';

export type ProposalRow = Row<'proposals'>;

export interface ProposedWrite {
  operation: OperationName;
  input: Pick<Proposal, 'correction'>;
  actor: Actor;
  place: Place;
}

const reasonsNamed = 5;
const linksTitled = 100;

const wordings: Record<Loosening['code'], (node: string, rule?: string) => string> = {
  changes_rule: (node) => `change ${node}, which is in force`,
  retires_rule: (node) => `retire ${node}`,
  restores_rule: (node) => `bring back ${node}`,
  drops_rule: (node, rule) => `take ${rule} away from ${node}`,
  changes_profile: (node) => `change the profile of ${node}`,
  lists_secret: (node) => `list a secret on ${node}`,
  weakens_production: (node) => `weaken ${node}, which is production`,
  moves_card: (node) => `move ${node} to another project`,
  discloses: (node) => `end the confidentiality of ${node}`,
};

/** Goes on from "It would". */
export function describeReasons(reasons: Loosening[]): string {
  const named = reasons
    .slice(0, reasonsNamed)
    .map(({ code, node, rule }) => wordings[code](node.startsWith('new-') ? 'a new card' : node, rule));
  return [...named, ...(reasons.length > reasonsNamed ? [`${reasons.length - reasonsNamed} more`] : [])].join(
    '; ',
  );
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
      `Nothing has changed yet. This would ${describeReasons(reasons)}, so it waits for the owner as ${id}. ` +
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
