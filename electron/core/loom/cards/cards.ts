import type { Insertable } from 'kysely';
import { isDeepStrictEqual } from 'node:util';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { authorOf, type Author } from '#core/loom/authorship/author.ts';
import { lastReview, noteAgentEdit, tallyNewCard, tallyRevision } from '#core/loom/authorship/ledger.ts';
import { attribute, returning, type AttributedCard, type Attribution } from '#core/loom/authorship/spans.ts';
import { passOnTaint } from '#core/loom/confidentiality/visibility.ts';
import { nextId } from '#db/ids.ts';
import { prepared, preparedByColumns } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Tables } from '#db/tables.ts';
import type { Card, Correction } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { NodeStatus, NodeType } from '#shared/vocabulary.ts';
import { applyChanges, expectVerification, type CardChanges } from './card-rules.ts';
import { updateNode, type NodeRow } from './rows.ts';
import { indexCard } from './search.ts';

export interface Revision extends AttributedCard {
  version: number;
  author: Author;
  at: number;
  correction?: Correction;
}

export interface NewNode {
  type: NodeType;
  card: CardChanges;
  project: string | null;
  status?: NodeStatus;
  confidential?: boolean;
  externalId?: string;
  /** Default: the actor. */
  author?: Author;
  createdAt?: number;
  updatedAt?: number;
}

export interface Edit {
  /** Default: the actor. */
  author?: Author;
  at?: number;
  /** For text that comes back from an earlier revision, and so keeps its authors. */
  attribution?: Attribution;
  correction?: Correction;
}

const nodeInsert = preparedByColumns((row: Insertable<Tables['nodes']>) =>
  query.insertInto('nodes').values(row).returningAll(),
);
const revisionInsert = preparedByColumns((row: Insertable<Tables['revisions']>) =>
  query.insertInto('revisions').values(row),
);

/** Stores a node. New work is not ready until `settle` has looked at it. */
export function createNode(call: Call, draft: NewNode): NodeRow {
  const { db } = call;
  const { type, author = authorOf(call.actor), createdAt = call.now, updatedAt = createdAt } = draft;
  const status = draft.status ?? (type === 'work' ? 'pending' : 'active');
  const card = applyChanges(type, {}, draft.card);
  if (type === 'rule' && status === 'active') expectVerification(card);

  const node = db.returning(
    nodeInsert({
      id: nextId(db, type),
      type,
      status,
      version: 1,
      project: draft.project,
      external_id: draft.externalId ?? null,
      confidential: draft.confidential ? 1 : 0,
      created_at: createdAt,
      updated_at: updatedAt,
      starts_at: status === 'blocked' ? null : 0,
      closed_at: status === 'closed' ? updatedAt : null,
      ...indexedColumns(type, card),
    }),
  );
  const attribution = attribute(card, author, 1);
  storeRevision(call, node, { card, attribution, version: 1, author, at: updatedAt });
  tallyNewCard(db, node.id, attribution);
  call.changed(node.id);
  call.witness?.created(node.id);
  return node;
}

/** Stores the next revision of a node that has lived in another loom, under its own id. */
export function reinstateRevision(
  call: Call,
  state: Omit<Insertable<Tables['nodes']>, keyof IndexedColumns | 'version'>,
  revision: Revision,
  before: Revision | undefined,
): void {
  const { db } = call;
  const { version, card, attribution, author } = revision;
  const columns = { version, ...indexedColumns(state.type, card) };
  const node = before
    ? updateNode(call, state.id, columns)
    : db.returning(
        query
          .insertInto('nodes')
          .values({ ...state, ...columns })
          .returningAll(),
      );
  storeRevision(call, node, revision);
  if (before === undefined) return tallyNewCard(db, node.id, attribution);
  tallyRevision(db, node.id, before.attribution, attribution);
  if (author.kind === 'ai') noteAgentEdit(db, node.id, before.card, card, version);
}

/** Makes `card` the next revision of a node, unless it says what the present one does. */
export function reviseNode(call: Call, node: NodeRow, card: Card, edit: Edit = {}): NodeRow {
  const before = currentRevision(call.db, node);
  if (isDeepStrictEqual(card, before.card) && edit.correction === undefined) return node;
  if (node.type === 'rule' && node.status === 'active') expectVerification(card);

  const { author = authorOf(call.actor), at = call.now } = edit;
  const version = node.version + 1;
  const attribution = edit.attribution
    ? asReturned(call.db, node, { card, attribution: edit.attribution })
    : attribute(card, author, version, before);
  const revised = updateNode(call, node.id, { version, updated_at: at, ...indexedColumns(node.type, card) });
  storeRevision(call, revised, { card, attribution, version, author, at, correction: edit.correction });
  tallyRevision(call.db, node.id, before.attribution, attribution);
  if (call.actor.kind === 'agent' && author.kind === 'ai')
    noteAgentEdit(call.db, node.id, before.card, card, version);
  return revised;
}

function asReturned(db: Reader, node: NodeRow, old: AttributedCard): Attribution {
  const { version } = lastReview(db, node.id);
  return version === 0
    ? old.attribution
    : returning(old, node.version + 1, readRevision(db, node.id, version));
}

export function changeCard(call: Call, node: NodeRow, changes: CardChanges, edit?: Edit): NodeRow {
  return reviseNode(call, node, applyChanges(node.type, cardOf(call.db, node), changes), edit);
}

const revisionOf = prepared(({ id, version }: { id: string; version: number }) =>
  query.selectFrom('revisions').selectAll().where('node', '=', id).where('version', '=', version),
);

export function readRevision(db: Reader, id: string, version: number): Revision {
  const row = db.get(revisionOf({ id, version }));
  if (row === undefined) {
    throw new TelarError(
      'not_found',
      say('loom.noSuchRevision', { id, version }),
      `telar node revisions ${id}`,
    );
  }
  return {
    version,
    card: JSON.parse(row.card) as Card,
    attribution: JSON.parse(row.attribution) as Attribution,
    author: { kind: row.author_kind, name: row.author },
    at: row.at,
    correction: row.correction === null ? undefined : (JSON.parse(row.correction) as Correction),
  };
}

export function currentRevision(db: Reader, node: NodeRow): Revision {
  return readRevision(db, node.id, node.version);
}

export function cardOf(db: Reader, node: NodeRow): Card {
  return currentRevision(db, node).card;
}

export function expectVersion(node: NodeRow, version: number): void {
  if (version === node.version) return;
  throw new TelarError(
    'conflict',
    say('loom.versionConflict', { node: node.id, present: node.version, version }),
    `Read it again, then repeat the call with its version: telar node get ${node.id}`,
  );
}

type IndexedColumns = Pick<
  NodeRow,
  'title' | 'priority' | 'labels' | 'profile' | 'not_before' | 'trigger' | 'environment' | 'topic'
>;

function indexedColumns(type: NodeType, card: Card): IndexedColumns {
  return {
    title: card.title,
    priority: card.priority ?? null,
    labels: card.labels === undefined ? null : JSON.stringify(card.labels),
    profile: card.profile ?? null,
    not_before: card.notBefore === undefined ? null : Date.parse(card.notBefore),
    trigger: type === 'rule' ? triggerOf(card) : null,
    environment: card.environment ?? null,
    topic: card.topic ?? null,
  };
}

function triggerOf(rule: Card): NodeRow['trigger'] {
  if (rule.always) return 'always';
  return rule.paths?.length ? 'paths' : null;
}

function storeRevision(call: Call, node: NodeRow, revision: Revision): void {
  const { db } = call;
  passOnTaint(call, node.id);
  db.run(
    revisionInsert({
      node: node.id,
      version: revision.version,
      card: JSON.stringify(revision.card),
      attribution: JSON.stringify(revision.attribution),
      correction: revision.correction === undefined ? null : JSON.stringify(revision.correction),
      author_kind: revision.author.kind,
      author: revision.author.name,
      at: revision.at,
    }),
  );
  indexCard(db, node, revision.card);
}
