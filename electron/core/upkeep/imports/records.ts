import { sql } from 'kysely';
import { hash } from 'node:crypto';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import type { Link } from '#shared/cards.ts';
import type { Format, Reference, SourceItem } from './source.ts';

/** Where an import puts its items. */
export interface Destination {
  format: Format;
  project: string | null;
}

/**
 * What the source said of an item when it was last imported. Comparing it with the source and with the node
 * tells which side has changed since. It holds fingerprints and no text, so redacting a card leaves no copy.
 */
export interface Baseline {
  repository?: string;
  createdAt?: number;
  /** When the source last changed it. */
  asOf?: number;
  fields: Partial<Record<string, string>>;
  labels: string[];
  met: string[];
  comments: string[];
  links: Link[];
  held: boolean;
  closed: boolean;
  /** The closing date that the import gave it. Work with any other was closed in Telar. */
  closedAt?: number;
  /** An import began on it and has not finished. */
  unfinished: boolean;
}

export interface ImportRecord {
  node: string;
  project: string | null;
  baseline: Baseline;
}

/** Enough of a record to know its item again under another name. */
export interface RecordName extends Reference {
  key: number;
  createdAt?: number;
  /** Its fingerprint. */
  title?: string;
}

const recordsPerPage = 250;

export function fingerprint(value: unknown): string {
  return hash('sha256', JSON.stringify(value ?? null), 'base64url').slice(0, 16);
}

const recordsNamed = prepared(({ format, project, id }: Destination & { id: string }) =>
  query
    .selectFrom('imported')
    .crossJoin('nodes')
    .select(['node', 'project', 'baseline'])
    .whereRef('nodes.id', '=', 'imported.node')
    .where('format', '=', format)
    .where('source_id', '=', id)
    .where((eb) => eb.or([eb('project', 'is', null), eb('project', '=', project)]))
    .orderBy('nodes.key', 'desc'),
);

export function findRecords(db: Reader, destination: Destination, named: Reference): ImportRecord[] {
  const rows = db.all(recordsNamed({ ...destination, id: named.id.toLowerCase() }));
  return rows
    .map((row) => ({ ...row, baseline: JSON.parse(row.baseline) as Baseline }))
    .filter(
      ({ baseline: { repository } }) => !repository || !named.repository || repository === named.repository,
    );
}

/** A page of the records, in the order of their cards. */
export function recordsAfter(db: Reader, { format, project }: Destination, key: number): RecordName[] {
  const name = sql<string>`json_patch('{}', json_object('id', source_id, 'title', baseline ->> '$.fields.title',
    'repository', baseline ->> 'repository', 'createdAt', baseline ->> 'createdAt'))`;
  const records = query
    .selectFrom('nodes')
    .crossJoin('imported')
    .select(['key', name.as('name')])
    .whereRef('nodes.id', '=', 'imported.node')
    .where('format', '=', format)
    .where((eb) => eb.or([eb('project', 'is', null), eb('project', '=', project)]))
    .where('key', '>', key)
    .orderBy('key')
    .limit(recordsPerPage);
  return db.all(records).map((row) => ({ ...(JSON.parse(row.name) as RecordName), key: row.key }));
}

/**
 * Trackers give ids out again, and two backlogs can share them. So an id with another title and another
 * creation date is other work. Work of no project is the same work only if it was created at the same moment.
 */
export function matchRecord(
  records: ImportRecord[],
  item: SourceItem,
  { project }: Destination,
): ImportRecord | undefined {
  const title = fingerprint(item.card.title);
  const likeness = ({ project: home, baseline: { createdAt, fields } }: ImportRecord): number => {
    const isUndated = createdAt === undefined || item.created === undefined;
    const dateScore = isUndated ? 1 : createdAt === item.created?.stamp ? 4 : 0;
    const score = dateScore + (fields.title === title ? 2 : 0);
    return home === project || score === 6 ? score : 0;
  };
  return records.filter(likeness).sort((a, b) => likeness(b) - likeness(a))[0];
}

const insert = prepared(({ node, format, source_id, baseline }: Row<'imported'>) =>
  query.insertInto('imported').values({ node, format, source_id, baseline }),
);
const setBaseline = prepared(({ node, baseline }: { node: string; baseline: string }) =>
  query.updateTable('imported').set({ baseline }).where('node', '=', node),
);

export function insertRecord(
  db: Writer,
  format: Format,
  id: string,
  node: string,
  baseline?: Baseline,
): void {
  const row = { node, format, source_id: id.toLowerCase(), baseline: JSON.stringify(baseline ?? {}) };
  db.run(insert(row));
}

export function renameRecord(db: Writer, node: string, id: string): void {
  db.run(query.updateTable('imported').set({ source_id: id.toLowerCase() }).where('node', '=', node));
}

export function saveBaseline(db: Writer, node: string, baseline: Baseline): void {
  db.run(setBaseline({ node, baseline: JSON.stringify(baseline) }));
}
