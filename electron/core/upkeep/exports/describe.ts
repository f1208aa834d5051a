import { sql } from 'kysely';
import { generalProcedure } from '#core/queue/claims/default-links.ts';
import { prepared } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader, Store } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { storedWording } from '#shared/messages/stored.ts';
import { iso } from '#shared/time.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import type { ExportRecord, RecordOf } from './records.ts';
import { portable, tablesThatAre, type Values } from './tables.ts';

/** Work comes last, so that what its lessons point to is already there when it is imported. */
const typeOrder: NodeType[] = ['person', 'resource', 'procedure', 'rule', 'work'];

type Card = { id: string };
const revisionsOf = prepared(({ id }: Card) =>
  query.selectFrom('revisions').selectAll().where('node', '=', id).orderBy('version'),
);
const linksOf = prepared(({ id }: Card) =>
  query.selectFrom('links').selectAll().where('source', '=', id).orderBy('relation').orderBy('target'),
);
const linesOf = prepared(({ id }: Card) =>
  query.selectFrom('log').selectAll().where('work', '=', id).orderBy('id'),
);
const holdOf = prepared(({ id }: Card) => query.selectFrom('holds').selectAll().where('work', '=', id));
const originOf = prepared(({ id }: Card) => query.selectFrom('imported').selectAll().where('node', '=', id));
const readingOf = prepared(({ id }: Card) =>
  query
    .selectFrom('authorship')
    .selectAll()
    .select(sql<number>`(select count(*) from log where work = node and id <= reviewed_line)`.as('lines'))
    .where('node', '=', id),
);

/** The whole loom, a row at a time, in an order that depends only on ids. */
export function* describeLoom(db: Store): Generator<ExportRecord> {
  for (const project of db.each(query.selectFrom('projects').selectAll().orderBy('key')))
    yield describeProject(project);
  const general = generalProcedure.read(db);
  for (const type of typeOrder)
    for (const node of db.each(query.selectFrom('nodes').selectAll().where('type', '=', type).orderBy('key')))
      yield* describeNode(db, node, general);
  for (const { name, filter, author, author_kind } of db.each(
    query.selectFrom('reports').selectAll().orderBy('name'),
  ))
    yield {
      record: 'report',
      name,
      filter: JSON.parse(filter) as RecordOf<'report'>['filter'],
      author,
      authorKind: author_kind,
    };
  for (const table of tablesThatAre('row'))
    for (const row of db.each(raw(sql<Values>`select * from ${sql.table(table)}`))) {
      const values = portable(table, row);
      if (values) yield { record: 'row', table, values };
    }
  yield { record: 'end' };
}

function describeProject({ id, name, path, remote, resource, ...row }: Row<'projects'>): RecordOf<'project'> {
  const ancestors = JSON.parse(row.ancestors) as string[];
  return {
    record: 'project',
    id,
    name,
    path,
    remote: remote ?? undefined,
    resource,
    marks: row.marks === null ? undefined : (JSON.parse(row.marks) as string[]),
    ancestors: ancestors.length > 0 ? ancestors : undefined,
  };
}

function* describeNode(db: Store, node: Row<'nodes'>, general: string | undefined): Generator<ExportRecord> {
  const [hold, origin, reading] = [db.get(holdOf(node)), db.get(originOf(node)), db.one(readingOf(node))];
  yield {
    ...describeState(node),
    hold: hold && { evidence: hold.evidence, needed: hold.needed, author: hold.author, at: iso(hold.at) },
    reviewed: reading.reviewed_version
      ? { version: reading.reviewed_version, lines: reading.lines }
      : undefined,
    imported: origin && {
      format: origin.format,
      id: origin.source_id,
      baseline: JSON.parse(origin.baseline) as Record<string, unknown>,
    },
    general: node.id === general || undefined,
    position: node.key,
    loads: reading.loads || undefined,
    agentEdited: node.version > 1 ? reading.ai_edited_version : undefined,
  };
  for (const revision of db.each(revisionsOf(node))) yield describeRevision(revision);
  for (const { source, relation, target } of db.each(linksOf(node)))
    yield { record: 'link', from: source, relation, to: target };
  for (const line of db.each(linesOf(node))) yield describeLine(db, line);
}

function describeState(node: Row<'nodes'>): RecordOf<'node'> {
  const ticked = JSON.parse(node.ticked) as string[];
  return {
    record: 'node',
    id: node.id,
    type: node.type,
    // A lease belongs to a session of this machine.
    status: node.status === 'open' ? 'pending' : node.status,
    project: node.project ?? undefined,
    externalId: node.external_id ?? undefined,
    confidential: node.confidential === 1 || undefined,
    createdAt: iso(node.created_at),
    updatedAt: iso(node.updated_at),
    closedAt: iso(node.closed_at),
    cancelled: node.cancelled === 1 || undefined,
    ticked: ticked.length > 0 ? ticked : undefined,
  };
}

function describeRevision(row: Row<'revisions'>): RecordOf<'revision'> {
  type Revision = RecordOf<'revision'>;
  return {
    record: 'revision',
    node: row.node,
    version: row.version,
    at: iso(row.at),
    author: row.author,
    authorKind: row.author_kind,
    card: JSON.parse(row.card) as Revision['card'],
    attribution: JSON.parse(row.attribution) as Revision['attribution'],
    correction: row.correction === null ? undefined : (JSON.parse(row.correction) as Revision['correction']),
  };
}

function describeLine(db: Reader, line: Row<'log'>): RecordOf<'line'> {
  const lessons = query.selectFrom('lessons').select('node').where('line', '=', line.id).orderBy('node');
  return {
    record: 'line',
    node: line.work,
    kind: line.kind,
    at: iso(line.at),
    author: line.author,
    authorKind: line.author_kind,
    text: line.text,
    why: line.why ?? undefined,
    wording: storedWording(line.text, line.wording),
    whyWording: storedWording(line.why, line.why_wording),
    uncounted: line.characters === 0 || undefined,
    lessonFor: line.kind === 'learned' ? db.all(lessons).map(({ node }) => node) : undefined,
    id: line.id,
  };
}
