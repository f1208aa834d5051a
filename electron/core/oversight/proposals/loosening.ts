import { isDeepStrictEqual } from 'node:util';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, reachFrom, successorOf, targetsOf } from '#core/loom/links/graph.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import type { Loosening } from '#shared/operations/oversight/proposals.ts';
import type { Trace } from './trace.ts';

// The one place that says what an agent may not do by itself. It looks at a write that has just been made, and
// does not know which operation made it.

type Code = Loosening['code'];

export function looseningsIn(db: Reader, trace: Trace): Loosening[] {
  const found = [...ofNewNodes(db, trace), ...ofChangedNodes(db, trace), ...ofLinks(db, trace)];
  const named = found.map((each) => ({ ...each, node: trace.nameOf(each.node) }));
  return [...new Map(named.map((each) => [keyOf(each), each])).values()];
}

export function keyOf({ code, node, rule }: Loosening): string {
  return `${code} ${node} ${rule}`;
}

function* ofNewNodes(db: Reader, { standIns }: Trace): Generator<Loosening> {
  for (const node of standIns.keys()) {
    if (!node.startsWith('resource-')) continue;
    if (cardOf(db, requireNode(db, node)).secrets?.length) yield { code: 'lists_secret', node };
  }
}

function* ofChangedNodes(db: Reader, trace: Trace): Generator<Loosening> {
  for (const [node, before] of trace.before) {
    const after = requireNode(db, node);
    if (before.confidential > after.confidential) yield { code: 'discloses', node };
    if (before.profile !== after.profile) yield { code: 'changes_profile', node };
    if (before.project !== after.project && isLoosenedByMove(db, before, after))
      yield { code: 'moves_card', node };
    if (after.type === 'rule') for (const code of ofRule(db, before, after)) yield { code, node };
    if (after.type === 'resource') for (const code of ofResource(db, before, after)) yield { code, node };
    if (isEnded(before) || !isEnded(after) || after.type === 'rule') continue;
    yield* ofEnding(db, after);
  }
}

/** A limit leaves a project, work leaves its policy and rules, or a check or a secret reaches other projects. */
function isLoosenedByMove(db: Reader, before: NodeRow, after: NodeRow): boolean {
  if (before.type === 'work') return before.project !== null;
  const { environment, secrets, check } = cardOf(db, before);
  const isLimit = before.type === 'rule' || environment === 'production';
  return (isLimit && after.project !== null) || Boolean(secrets?.length) || check !== undefined;
}

function* ofRule(db: Reader, before: NodeRow, after: NodeRow): Generator<Code> {
  if (before.status !== after.status) yield after.status === 'retired' ? 'retires_rule' : 'restores_rule';
  if (before.status !== 'active') return;
  const isHidden = after.confidential > before.confidential;
  if (isHidden || !isDeepStrictEqual(cardOf(db, before), cardOf(db, after))) yield 'changes_rule';
}

function* ofResource(db: Reader, before: NodeRow, after: NodeRow): Generator<Code> {
  const inForce = (node: NodeRow): Partial<Card> => (node.status === 'active' ? cardOf(db, node) : {});
  const [was, is] = [inForce(before), inForce(after)];
  if (exceeds(is.secrets, was.secrets)) yield 'lists_secret';
  if (was.environment !== 'production') return;
  // A command is known to be on production by a host, a match string or a secret.
  const isNamedLess = (['hosts', 'match', 'secrets'] as const).some((list) => exceeds(was[list], is[list]));
  if (is.environment !== 'production' || isNamedLess || exceeds(is.safe, was.safe))
    yield 'weakens_production';
}

/** What a node brought is lost with it, unless its successor brings the same. Work may simply close. */
function* ofEnding(db: Reader, ended: NodeRow): Generator<Loosening> {
  const successor = successorOf(db, ended.id);
  if (ended.type === 'work' && successor === undefined) return;
  if (ended.profile !== null && ended.profile !== successor?.profile)
    yield { code: 'changes_profile', node: ended.id };
  const brought = rulesOver(db, ended);
  yield* dropped(brought, successor ?? ended, successor ? rulesOver(db, successor) : []);
  if (ended.type !== 'resource') return;
  for (const part of db.all(targetsOf(ended.id, 'contains'))) yield* lostBy(db, part, brought);
}

function* ofLinks(db: Reader, { removed }: Trace): Generator<Loosening> {
  for (const { from, relation, to } of removed) {
    if (relation === 'blocked_by' || relation === 'operates') continue;
    // Rules flow from a container to what it contains, and from the target of any other link to its source.
    const [giver, taker] = relation === 'contains' ? [from, to] : [to, from];
    const brings = requireNode(db, giver);
    if (relation === 'replaces' || brings.status === 'retired' || brings.status === 'proposed') continue;
    yield* lostBy(db, requireNode(db, taker), brings.type === 'rule' ? [brings] : rulesOver(db, brings));
  }
}

function lostBy(db: Reader, node: NodeRow, rules: NodeRow[]): Loosening[] {
  return rules.length === 0 ? [] : dropped(rules, node, rulesOver(db, node));
}

function dropped(rules: NodeRow[], node: NodeRow, kept: NodeRow[]): Loosening[] {
  const keptIds = new Set(kept.map(({ id }) => id));
  const needsNoLink = ({ trigger, project }: NodeRow): boolean =>
    trigger !== null && (project === null || project === node.project);
  return rules
    .filter((rule) => !keptIds.has(rule.id) && !needsNoLink(rule))
    .map((rule) => ({ code: 'drops_rule', node: node.id, rule: rule.id }));
}

function rulesOver(db: Reader, node: NodeRow): NodeRow[] {
  const ancestors = node.type === 'work' ? ancestorsOf(db, node.id) : [];
  return reachFrom(db, [node, ...ancestors]).filter(({ type }) => type === 'rule');
}

function isEnded({ status }: NodeRow): boolean {
  return status === 'retired' || status === 'closed';
}

function exceeds(list: string[] = [], other: string[] = []): boolean {
  return list.some((entry) => !other.includes(entry));
}
