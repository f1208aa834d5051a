import { generalProcedure } from '#core/queue/claims/default-links.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { iso } from '#shared/time.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import type { ExportRecord, RecordOf } from './records.ts';

/** Work comes last, so that what its links and lessons point to is already there when it is imported. */
export const typeOrder: NodeType[] = ['person', 'resource', 'procedure', 'rule', 'work'];

const nodesAPage = 100;

/** The whole loom in an order that depends only on ids, a page at a time. */
export function* describeLoom(db: Reader): Generator<ExportRecord[]> {
  yield db
    .all(query.selectFrom('projects').selectAll().orderBy('key'))
    .map(({ id, name, path, remote, resource, ancestors }) => ({
      record: 'project',
      id,
      name,
      path,
      remote: remote ?? undefined,
      resource,
      ancestors: ancestors === '[]' ? undefined : (JSON.parse(ancestors) as string[]),
    }));
  for (const type of typeOrder) {
    const ofType = query
      .selectFrom('nodes')
      .selectAll()
      .where('type', '=', type)
      .orderBy('key')
      .limit(nodesAPage);
    for (
      let page = db.all(ofType);
      page.length > 0;
      page = db.all(ofType.where('key', '>', page.at(-1)?.key ?? 0))
    )
      yield describeNodes(db, page);
  }
  yield db.all(query.selectFrom('reports').selectAll().orderBy('name')).map((report) => ({
    record: 'report',
    name: report.name,
    filter: JSON.parse(report.filter) as RecordOf<'report'>['filter'],
    author: report.author,
    authorKind: report.author_kind,
  }));
  yield [{ record: 'end' }];
}

function describeNodes(db: Reader, nodes: Row<'nodes'>[]): ExportRecord[] {
  const ids = nodes.map(({ id }) => id);
  const byNode = <Found extends { node: string }>(rows: Found[]): ((id: string) => Found[]) => {
    const groups = Map.groupBy(rows, ({ node }) => node);
    return (id) => groups.get(id) ?? [];
  };
  const revisions = byNode(
    db.all(
      query.selectFrom('revisions').selectAll().where('node', 'in', ids).orderBy('node').orderBy('version'),
    ),
  );
  const links = byNode(
    db.all(
      query
        .selectFrom('links')
        .select(['source as node', 'relation', 'target'])
        .where('source', 'in', ids)
        .orderBy('source')
        .orderBy('relation')
        .orderBy('target'),
    ),
  );
  const lines = byNode(
    db.all(
      query
        .selectFrom('log')
        .selectAll()
        .select('work as node')
        .where('work', 'in', ids)
        .orderBy('work')
        .orderBy('id'),
    ),
  );
  const holds = byNode(
    db.all(query.selectFrom('holds').selectAll().select('work as node').where('work', 'in', ids)),
  );
  const reviews = byNode(db.all(query.selectFrom('authorship').selectAll().where('node', 'in', ids)));
  const origins = byNode(db.all(query.selectFrom('imported').selectAll().where('node', 'in', ids)));
  const general = generalProcedure.read(db);

  return nodes.flatMap((node): ExportRecord[] => {
    const { id } = node;
    const [[hold], [review], [origin]] = [holds(id), reviews(id), origins(id)];
    return [
      {
        ...describeState(node),
        hold: hold && { evidence: hold.evidence, needed: hold.needed, author: hold.author, at: iso(hold.at) },
        reviewed: review?.reviewed_version
          ? {
              version: review.reviewed_version,
              lines: lines(id).filter((line) => line.id <= review.reviewed_line).length,
            }
          : undefined,
        imported: origin && {
          format: origin.format,
          id: origin.source_id,
          baseline: JSON.parse(origin.baseline) as Record<string, unknown>,
        },
        general: id === general || undefined,
      },
      ...revisions(id).map(describeRevision),
      ...links(id).map(({ relation, target }): ExportRecord => ({
        record: 'link',
        from: id,
        relation,
        to: target,
      })),
      ...lines(id).map((line) => describeLine(db, line)),
    ];
  });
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
    uncounted: line.characters === 0 || undefined,
    lessonFor: line.kind === 'learned' ? db.all(lessons).map(({ node }) => node) : undefined,
  };
}
