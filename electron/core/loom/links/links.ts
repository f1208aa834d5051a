import { sql } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { prepared } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { canRelate, relationsBetween, type Relation } from '#shared/relations.ts';
import type { Said } from '#shared/wording.ts';
import { cycleThrough } from './cycles.ts';
import { parentOf } from './graph.ts';

const linkInsert = prepared(({ from, relation, to }: Link) =>
  query.insertInto('links').values({ source: from, relation, target: to }),
);
const linksInsert = prepared(({ links }: { links: string }) =>
  raw(sql`insert into links (source, relation, target)
    select value ->> 0, value ->> 1, value ->> 2 from jsonb_each(${links})`),
);
const storedLink = prepared(({ from, relation, to }: Link) =>
  query
    .selectFrom('links')
    .select('source')
    .where('source', '=', from)
    .where('relation', '=', relation)
    .where('target', '=', to),
);

/** How many cards of a loop a message names at each end. */
const cycleEndsNamed = 5;

/** Stores a link that keeps the graph sound, and says whether it is new. It settles no work. */
export function insertLink(call: Call, source: NodeRow, relation: Relation, target: NodeRow): boolean {
  const link = { from: source.id, relation, to: target.id };
  if (hasLink(call.db, link)) return false;
  expectValidEnds(source, relation, target);
  expectNoCycle(call.db, link);
  if (source.id === target.id) throw new TelarError('invalid', say('loom.selfLink', { source: source.id }));
  if (relation === 'contains') expectNoParent(call.db, target.id);
  call.db.run(linkInsert(link));
  noteLinked(call, link);
  return true;
}

/** For links that the caller knows to be new and sound. */
export function storeLinks(call: Call, links: Link[]): void {
  const rows = links.map(({ from, relation, to }) => [from, relation, to]);
  call.db.run(linksInsert({ links: JSON.stringify(rows) }));
  for (const link of links) noteLinked(call, link);
}

function noteLinked(call: Call, link: Link): void {
  call.changed(link.from, link.to);
  call.witness?.linked(link);
}

/** Says whether there was such a link. It settles no work. */
export function deleteLink(call: Call, { from, relation, to }: Link): boolean {
  const link = query.deleteFrom('links').where((eb) => eb.and({ source: from, relation, target: to }));
  if (call.db.run(link) === 0) return false;
  call.changed(from, to);
  call.witness?.unlinked({ from, relation, to });
  return true;
}

export function hasLink(db: Reader, link: Link): boolean {
  return db.get(storedLink(link)) !== undefined;
}

function expectValidEnds(source: NodeRow, relation: Relation, target: NodeRow): void {
  if (canRelate(source.type, relation, target.type)) return;
  const valid = relationsBetween(source.type, target.type);
  const reversed = canRelate(target.type, relation, source.type);
  let hint = `No relation leads from type ${source.type} to ${target.type}. Mention ${target.id} in the text.`;
  if (valid.length > 0) hint = `From type ${source.type} to ${target.type} there is: ${valid.join(', ')}.`;
  if (reversed) hint = `It goes the other way: telar link add ${target.id} ${relation} ${source.id}`;
  throw new TelarError(
    'invalid',
    say('loom.invalidRelation', { source: source.id, relation, target: target.id }),
    hint,
  );
}

function expectNoCycle(db: Reader, link: Link): void {
  const cycle = cycleThrough(db, link);
  if (cycle !== undefined) throw cycleError(link, cycle);
}

export function cycleError(link: Link, cycle: Said[]): TelarError {
  const hidden = cycle.length - 2 * cycleEndsNamed;
  const named = hidden < 2 ? cycle : cycle.toSpliced(cycleEndsNamed, hidden, say('loom.leftOut', { hidden }));
  return new TelarError(
    'cycle',
    say('loom.loop', { from: link.from, relation: link.relation, to: link.to, named }),
  );
}

function expectNoParent(db: Reader, id: string): void {
  const parent = parentOf(db, id);
  if (parent === undefined) return;
  throw new TelarError(
    'conflict',
    say('loom.oneParent', { id, parent: parent.id }),
    `To move it, first: telar link remove ${parent.id} contains ${id}`,
  );
}
