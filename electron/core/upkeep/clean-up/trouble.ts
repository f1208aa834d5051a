import { lastLineId } from '#core/loom/cards/log.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import type { Reader } from '#db/store.ts';
import { causes, type Cause } from '#shared/findings.ts';
import type { Sighting } from '#shared/operations/upkeep/clean-up.ts';

/** Something wrong with one node, in terms that can be worded in any language. */
export interface Trouble {
  cause: Cause;
  amount?: number;
  detail?: string;
}

/** A trouble with its node, the second node of a pair, and how they stood when it was found. */
export interface Found extends Trouble {
  node: string;
  nodeStamp: string;
  other?: string;
  otherStamp?: string;
}

type Subjects = Trouble & Pick<Found, 'node' | 'other'>;

/** Changes whenever the card, its status, its confidentiality or its log does. */
export function stampOf(db: Reader, { id, type, version, status, confidential }: NodeRow): string {
  return `${version} ${status} ${type === 'work' ? lastLineId(db, id) : 0}${confidential ? ' confidential' : ''}`;
}

export function foundOn(db: Reader, trouble: Trouble, node: NodeRow, other?: NodeRow): Found {
  const nodeStamp = stampOf(db, node);
  return { ...trouble, node: node.id, nodeStamp, other: other?.id, otherStamp: other && stampOf(db, other) };
}

export function isLive({ status }: NodeRow): boolean {
  return status !== 'closed' && status !== 'retired';
}

const reasons: Record<Cause, (subjects: Subjects) => string> = {
  alike: ({ node, other, amount }) =>
    `${other} says nearly the same as ${node}: ${amount}% of their words are shared.`,
  named: ({ node, other }) => `The owner named ${other} as a duplicate of ${node}.`,
  abandoned: ({ node, detail }) => `${detail} went silent holding ${node}, and nobody has taken it up.`,
  idle: ({ node, amount }) => `Nobody has touched ${node} for ${amount} days.`,
  urgent: ({ node, amount }) => `${node} is urgent, and has not moved for ${amount} days.`,
  waiting: ({ node, amount }) => `${node} has waited for the owner for ${amount} days.`,
  finished: ({ node, amount }) =>
    `Every child of ${node} has been closed for ${amount} days, and it has not.`,
  no_brief: ({ node }) => `${node} has neither a brief nor criteria.`,
  no_access: ({ node }) => `${node} does not say how to reach it or how to use it.`,
  no_steps: ({ node }) => `${node} has no steps.`,
  no_outcome: ({ node }) => `${node} does not say how to tell that it worked.`,
  no_role: ({ node }) => `${node} has neither a role nor a contact.`,
  missing_node: ({ node, detail }) => `${node} mentions ids that do not exist: ${detail}.`,
  missing_file: ({ node, detail }) => `${node} points to files that are not in its project: ${detail}.`,
  replaced_node: ({ node, detail }) => `${node} mentions cards that were replaced: ${detail}.`,
  retired_link: ({ node, detail }) => `${node} is linked to cards that retired with no successor: ${detail}.`,
  no_verification: ({ node }) => `${node} has no verification, so it is only a wish.`,
  no_links: ({ node }) =>
    `${node} reaches no agent: it governs nothing, has no paths and does not always apply.`,
  unused: ({ node, amount }) => `${node} has been neither edited nor used for ${amount} days.`,
  merge_proposed: ({ node, other, detail }) => `Merge ${other} into ${node}: ${detail}`,
  cancel_proposed: ({ node, detail }) => `Cancel ${node}: ${detail}`,
  retire_proposed: ({ node, detail }) => `Retire ${node}: ${detail}`,
  unread: ({ node, amount }) =>
    amount === 0
      ? `An agent removed or moved text in ${node}, and nobody has read that.`
      : `${node} has ${amount} characters by agents that nobody has read.`,
};

export function describe(subjects: Subjects): Sighting {
  const { cause, node, other, amount, detail } = subjects;
  const { kind, fixes } = causes[cause];
  const nodes = other === undefined ? [node] : [node, other];
  return { kind, nodes, reason: reasons[cause](subjects), fix: fixes[0], cause, amount, detail };
}
