import { hash } from 'node:crypto';
import { lastKeyOf } from '#core/code/changes/changes.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode, toSummary, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, descendantsOf } from '#core/loom/links/graph.ts';
import { dropHold, putOnHold } from '#core/queue/work/holds.ts';
import { settle } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { PlanState } from '#shared/operations/queue/plans.ts';

export type PlanRow = Row<'plans'>;

export interface Part {
  node: NodeRow;
  parent: string;
  after: string[];
}

export function planOf(db: Reader, work: string): PlanRow | undefined {
  return db.get(query.selectFrom('plans').selectAll().where('work', '=', work));
}

export const isDraft = (db: Reader, work: string): boolean => planOf(db, work)?.approved === null;

export function expectNoDraft(db: Reader, work: string): void {
  if (isDraft(db, work))
    throw new TelarError('conflict', say('plans.isDraft', { work }), `telar plan approve ${work}`);
}

function keepApproval({ db }: Call, work: string, approved: string | null): void {
  db.run(
    query
      .insertInto('plans')
      .values({ work, approved })
      .onConflict((conflict) => conflict.column('work').doUpdateSet({ approved })),
  );
}

/** A draft is on hold, which keeps all its parts from being ready and tells the owner. */
export function markDraft(call: Call, work: string): void {
  keepApproval(call, work, null);
  putOnHold(call, work, {
    needed: say('plans.needsApproval'),
    evidence: say('plans.drafted'),
    author: telarAuthor,
  });
}

/** Each after its parent, and siblings by priority and age. What was cancelled is left out. */
export function partsOf(db: Reader, work: string): Part[] {
  const below = query
    .selectFrom('nodes')
    .selectAll('nodes')
    .where('id', 'in', descendantsOf(work))
    .where('cancelled', '=', 0);
  const links = db.all(
    query
      .selectFrom('links')
      .selectAll()
      .where('relation', 'in', ['contains', 'blocked_by'])
      .where((eb) => eb.or([eb('source', '=', work), eb('source', 'in', descendantsOf(work))])),
  );
  const { contains = [], blocked_by = [] } = Object.groupBy(links, ({ relation }) => relation);
  const parents = new Map(contains.map(({ source, target }) => [target, source]));
  const blockers = Map.groupBy(blocked_by, ({ source }) => source);
  const children = Map.groupBy(db.all(below.orderBy('priority').orderBy('key')), ({ id }) => parents.get(id));
  const under = (parent: string): Part[] =>
    (children.get(parent) ?? []).flatMap((node) => [
      { node, parent, after: (blockers.get(node.id) ?? []).map(({ target }) => target).sort() },
      ...under(node.id),
    ]);
  return under(work);
}

/** Of what an agent is asked to do. A result, a priority or a tick is no change to the plan. */
function digestOf(db: Reader, { node, parent, after }: Part): string {
  const { title, body, criteria, paths, profile } = cardOf(db, node);
  return hash('sha1', JSON.stringify([title, body, criteria, paths, profile, parent, after]));
}

function digestsOf(db: Reader, work: string, parts: Part[]): Record<string, string> {
  const whole = { node: requireNode(db, work), parent: '', after: [] };
  return Object.fromEntries([whole, ...parts].map((part) => [part.node.id, digestOf(db, part)]));
}

/** The ids of those that are not as the owner approved them. Every part is given its parent's brief, so a change there counts for all. */
export function unapprovedAmong(db: Reader, work: string, parts: Part[]): Set<string> {
  const approved = JSON.parse(planOf(db, work)?.approved ?? '{}') as Record<string, string>;
  const changed = new Set(
    Object.entries(digestsOf(db, work, parts)).flatMap(([id, digest]) => (approved[id] === digest ? [] : id)),
  );
  for (const { node, parent } of parts) if (changed.has(parent)) changed.add(node.id);
  return changed;
}

/** A part that changed nothing has nothing to join. */
export function isJoined(db: Reader, work: string, branch: string): boolean {
  const mark = lastKeyOf(db, work);
  const joins = query
    .selectFrom('landings')
    .select('key')
    .where((eb) => eb.and({ work, kind: 'join', status: 'done', branch, mark }));
  return mark === 0 || db.get(joins) !== undefined;
}

export function partsJoined(db: Reader, work: string): string[] {
  const branch = planOf(db, work)?.branch;
  return branch
    ? partsOf(db, work).flatMap(({ node: { id, status } }) =>
        status === 'closed' && isJoined(db, id, branch) ? id : [],
      )
    : [];
}

/** The nearest plan above a work whose branch it has joined. */
export function planJoined(db: Reader, work: string): string | undefined {
  return ancestorsOf(db, work).find(({ id }) => {
    const branch = planOf(db, id)?.branch;
    return branch && lastKeyOf(db, work) > 0 && isJoined(db, work, branch);
  })?.id;
}

export function presentPlan(db: Reader, work: string): PlanState {
  const parts = partsOf(db, work);
  const unapproved = unapprovedAmong(db, work, parts);
  const branch = planOf(db, work)?.branch ?? undefined;
  return {
    state: isDraft(db, work) ? 'draft' : unapproved.size > 0 ? 'unapproved' : 'approved',
    parts: parts.map(({ node, parent, after }) => ({
      ...toSummary(node),
      parent,
      after,
      approved: !unapproved.has(node.id),
      joined: branch !== undefined && node.status === 'closed' && isJoined(db, node.id, branch),
    })),
    digest: hash('sha1', JSON.stringify(Object.values(digestsOf(db, work, parts)).sort())),
    branch,
  };
}

export function approvePlan(call: Call, work: string, shown: string | undefined): void {
  const { db } = call;
  const parts = partsOf(db, work);
  if (parts.length === 0)
    throw new TelarError(
      'conflict',
      say('plans.noParts', { work }),
      `telar work plan --id ${work} --children JSON`,
    );
  if (shown !== undefined && shown !== presentPlan(db, work).digest)
    throw new TelarError('conflict', say('plans.changedSinceShown', { work }), `telar plan get ${work}`);
  if (isDraft(db, work)) dropHold(call, work);
  keepApproval(call, work, JSON.stringify(digestsOf(db, work, parts)));
  appendLine(call, work, {
    kind: 'action',
    text: say('plans.approved', { count: parts.length }),
    boilerplate: true,
  });
  settle(call, [work]);
}
