import { sql, type Expression, type ExpressionBuilder, type SqlBool, type Updateable } from 'kysely';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared, preparedByColumns } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import type { Summary } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { iso } from '#shared/time.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import { recordEvents } from './events.ts';

export type NodeRow = Row<'nodes'>;

const nodeById = prepared(({ id }: { id: string }) =>
  query.selectFrom('nodes').selectAll().where('id', '=', id),
);

const nodeUpdate = preparedByColumns((changes: Updateable<Tables['nodes']>, { id }: { id: string }) =>
  query.updateTable('nodes').set(changes).where('id', '=', id).returningAll(),
);

export function findNode(db: Reader, id: string): NodeRow | undefined {
  return db.get(nodeById({ id }));
}

export function noSuchNode(id: string): TelarError {
  return new TelarError(
    'not_found',
    say('kernel.notFound', { id }),
    '`telar node search WORDS` finds a card by its text.',
  );
}

export function requireNode(db: Reader, id: string, type?: NodeType): NodeRow {
  const node = findNode(db, id);
  if (node === undefined) throw noSuchNode(id);
  if (type !== undefined && node.type !== type) {
    throw new TelarError('invalid', say('loom.wrongType', { id, actual: node.type, type }));
  }
  return node;
}

/** Changes the state of a node. What it says changes only through `reviseNode`. */
export function updateNode(call: Call, id: string, changes: Updateable<Tables['nodes']>): NodeRow {
  call.changed(id);
  if (['version', 'status', 'confidential', 'project'].some((column) => column in changes))
    call.witness?.changing(id);
  const mayBeEvent =
    changes.status === 'retired' ||
    changes.status === 'active' ||
    'confidential' in changes ||
    'project' in changes;
  const before = mayBeEvent ? requireNode(call.db, id) : undefined;
  const after = call.db.returning(nodeUpdate(changes, { id }));
  if (before) recordEvents(call, before, after);
  return after;
}

/**
 * A project sees its own cards, those of every project, and all but the work of the projects around it. With no
 * project, a call sees all.
 */
export function visibleIn(
  project: string | undefined,
): (eb: ExpressionBuilder<Tables, 'nodes'>) => Expression<SqlBool> {
  return (eb) =>
    project === undefined
      ? eb.and([])
      : eb.or([
          eb('nodes.project', 'is', null),
          eb('nodes.project', '=', project),
          sql<SqlBool>`(nodes.type != 'work' and instr((select ancestors from projects where id = ${project}), json_quote(nodes.project)))`,
        ]);
}

export function toSummary(node: NodeRow): Summary {
  return {
    id: node.id,
    type: node.type,
    title: node.title,
    status: node.status,
    version: node.version,
    project: node.project ?? undefined,
    externalId: node.external_id ?? undefined,
    confidential: node.confidential === 1 || undefined,
    priority: node.priority ?? undefined,
    labels: node.labels === null ? undefined : (JSON.parse(node.labels) as string[]),
    topic: node.topic ?? undefined,
    environment: node.environment ?? undefined,
    cancelled: node.cancelled === 1 || undefined,
    createdAt: iso(node.created_at),
    updatedAt: iso(node.updated_at),
  };
}
