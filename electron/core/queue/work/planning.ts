import { sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { cardOf, readRevision } from '#core/loom/cards/cards.ts';
import { addNode, createChecked } from '#core/loom/cards/editing.ts';
import { cardAdded } from '#core/loom/cards/occasions.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { indexingLast } from '#core/loom/cards/search.ts';
import { linksOf, targetsOf, unclosed } from '#core/loom/links/graph.ts';
import { addLink } from '#core/loom/links/linking.ts';
import { cycleError, storeLinks } from '#core/loom/links/links.ts';
import { expectHolderIfHeld } from '#core/queue/claims/leases.ts';
import { releaseWork } from '#core/queue/claims/release.ts';
import { isDraft, markDraft } from '#core/queue/plans/plans.ts';
import { query } from '#db/query.ts';
import type { Link } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { markCancelled, unclosedParts } from './cancelling.ts';
import { expectUnclosed } from './closing.ts';
import { settle } from './readiness.ts';

interface Plan {
  parent: string;
  children: string[];
}

type Parts = ValidInput<'work.plan'>['children'];

/** The children take the priority of their parent unless they have their own. */
export function createPlan(call: Call, { children, draft, ...whole }: ValidInput<'work.plan'>): Plan {
  expectSizeOfPlan(children);
  const assigned = call.actor.kind === 'agent' ? workPlannedBy(call) : undefined;
  const {
    id: parent,
    project,
    priority,
    confidential,
  } = parentFor(call, assigned ? { id: assigned } : whole);
  const parts = indexingLast(call.db, () =>
    children.map(({ after, links: _links, ...child }) =>
      createChecked(
        call,
        'work',
        { priority, project, confidential: confidential === 1 || undefined, ...child },
        after?.length ? 'blocked' : 'pending',
      ),
    ),
  );
  const ids = parts.map(({ id }) => id);
  // Until they have links of their own, the parts can form a loop only among themselves. So one look does for all.
  const order = orderAmong(children, ids);
  storeLinks(call, [...ids.map((to): Link => ({ from: parent, relation: 'contains', to })), ...order]);
  settle(call, [parent]);
  for (const part of parts) cardAdded.raise(call, part);
  for (const [index, from] of ids.entries())
    for (const link of children[index]?.links ?? []) addLink(call, { from, ...link });
  if (draft || assigned || isDraft(call.db, parent)) markDraft(call, parent);
  return { parent, children: ids };
}

/** A planner drafts the parts of the work that it was launched for, whatever it asks. */
function workPlannedBy(call: ReadCall): string | undefined {
  const { root } = sessionOf(call);
  return call.db.get(
    query.selectFrom('launches').select('work').where('id', '=', root).where('role', '=', 'planner'),
  )?.work;
}

/** Planning a draft again replaces its parts. */
function parentFor(call: Call, { id, title, ...card }: Omit<ValidInput<'work.plan'>, 'children'>): NodeRow {
  if (id === undefined && title !== undefined) return addNode(call, 'work', { title, ...card });
  if (id === undefined || title !== undefined) throw new TelarError('invalid', say('plans.titleOrId'));
  const parent = requireNode(call.db, id, 'work');
  expectUnclosed(parent);
  expectHolderIfHeld(call, parent);
  if (parent.status === 'open') releaseWork(call, id, { text: say('plans.split'), boilerplate: true });
  if (isDraft(call.db, id))
    for (const { id: part } of unclosedParts(call.db, id).toReversed())
      markCancelled(call, requireNode(call.db, part), say('plans.redrafted'), telarAuthor);
  return parent;
}

function expectSizeOfPlan(children: Parts): void {
  for (const [field, most] of [
    ['after', limits.planOrderings],
    ['links', limits.listEntries],
  ] as const) {
    if (children.reduce((sum, child) => sum + (child[field]?.length ?? 0), 0) <= most) continue;
    throw new TelarError(
      'too_large',
      say('queue.planTooLarge', { most, field }),
      'A part need only wait for the ones just before it, and has the links of its parent. Or split the plan.',
    );
  }
}

function orderAmong(children: Parts, ids: string[]): Link[] {
  const awaited = new Map(
    ids.map((id, index) => [
      id,
      [...new Set(children[index]?.after)].map((sibling) => {
        const other = ids[sibling - 1];
        if (other !== undefined) return other;
        throw new TelarError('invalid', say('queue.noSuchSibling', { index, count: ids.length, sibling }));
      }),
    ]),
  );
  const sound = new Set<string>();
  function follow(from: string, way: Set<string>): void {
    if (sound.has(from)) return;
    way.add(from);
    for (const to of awaited.get(from) ?? []) {
      if (way.has(to))
        throw cycleError({ from, relation: 'blocked_by', to }, [
          from,
          ...[...way].slice([...way].indexOf(to)),
        ]);
      follow(to, way);
    }
    way.delete(from);
    sound.add(from);
  }
  for (const id of ids) follow(id, new Set());
  return [...awaited].flatMap(([from, others]) =>
    others.map((to): Link => ({ from, relation: 'blocked_by', to })),
  );
}

/** A plan cannot be claimed before its parts are closed, so the session that made it logs on it with no claim. */
export function isOwnPlan({ db, actor }: ReadCall, work: NodeRow): boolean {
  if (work.status === 'open' || db.get(unclosed(targetsOf(work.id, 'contains'))) === undefined) return false;
  const { author } = readRevision(db, work.id, 1);
  return author.kind === 'ai' && author.name === actor.name;
}

export function forkWork(call: Call, original: NodeRow, title = original.title): NodeRow {
  const { result: _result, verification: _verification, ...card } = cardOf(call.db, original);
  const links = linksOf(call.db, original.id).filter(
    ({ from, relation, to }) =>
      from === original.id &&
      ['uses', 'follows', 'governed_by'].includes(relation) &&
      requireNode(call.db, to).status !== 'retired',
  );
  const { id: origin, project, confidential } = original;
  return addNode(call, 'work', { ...card, title, origin, project, links, confidential: confidential === 1 });
}
