import { lastLineId } from '#core/loom/cards/log.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import type { Reader } from '#db/store.ts';
import { causes, type Cause } from '#shared/findings.ts';
import { say } from '#shared/messages/say.ts';
import type { Sighting } from '#shared/operations/upkeep/clean-up.ts';
import type { Message } from '#shared/wording.ts';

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

const mostNamed = 5;

export const detailOf = (names: string[]): string =>
  [...names.slice(0, mostNamed), ...(names.length > mostNamed ? ['…'] : [])].join(', ');

export function isLive({ status }: NodeRow): boolean {
  return status !== 'closed' && status !== 'retired';
}

const reasons: Record<Cause, (subjects: Required<Subjects>) => Message> = {
  alike: ({ node, other, amount }) => say('findings.alike', { other, node, amount }),
  named: ({ node, other }) => say('findings.named', { other, node }),
  abandoned: ({ node, detail }) => say('findings.abandoned', { detail, node }),
  idle: ({ node, amount }) => say('findings.untouched', { node, amount }),
  urgent: ({ node, amount }) => say('findings.urgent', { node, amount }),
  waiting: ({ node, amount }) => say('findings.waiting', { node, amount }),
  finished: ({ node, amount }) => say('findings.finished', { node, amount }),
  no_brief: ({ node }) => say('findings.noBrief', { node }),
  no_access: ({ node }) => say('findings.noAccess', { node }),
  no_steps: ({ node }) => say('findings.noSteps', { node }),
  no_outcome: ({ node }) => say('findings.noProof', { node }),
  no_role: ({ node }) => say('findings.noRole', { node }),
  missing_node: ({ node, detail }) => say('findings.deadIds', { node, detail }),
  missing_file: ({ node, detail }) => say('findings.deadFiles', { node, detail }),
  replaced_node: ({ node, detail }) => say('findings.replacedCards', { node, detail }),
  retired_link: ({ node, detail }) => say('findings.retiredLinks', { node, detail }),
  no_verification: ({ node }) => say('findings.wish', { node }),
  no_links: ({ node }) => say('findings.reachesNobody', { node }),
  unused: ({ node, amount }) => say('findings.unused', { node, amount }),
  old_unread_code: ({ node, detail }) => say('findings.oldUnreadCode', { node, detail }),
  dead_paths: ({ node, detail }) => say('findings.deadPaths', { node, detail }),
  merge_proposed: ({ node, other, detail }) => say('findings.merge', { other, node, detail }),
  cancel_proposed: ({ node, detail }) => say('findings.cancel', { node, detail }),
  retire_proposed: ({ node, detail }) => say('findings.retire', { node, detail }),
  unread: ({ node, amount }) =>
    amount === 0 ? say('findings.unreadDeletion', { node }) : say('findings.unread', { node, amount }),
};

export function reasonFor({ cause, node, other = '', amount = 0, detail = '' }: Subjects): Message {
  return reasons[cause]({ cause, node, other, amount, detail });
}

export function describe(subjects: Subjects): Sighting {
  const { cause, node, other, amount, detail } = subjects;
  const { kind, fixes } = causes[cause];
  const nodes = other === undefined ? [node] : [node, other];
  return { kind, nodes, reason: reasonFor(subjects).text, fix: fixes[0], cause, amount, detail };
}
