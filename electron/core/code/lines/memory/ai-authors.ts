import { sql } from 'kysely';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { isAi, type Author } from '../matching/author.ts';
import type { ProjectFile } from '../project-file.ts';

type AuthorRow = Row<'line_authors'>;
export type NewAiAuthor = Omit<AuthorRow, 'key'>;

export interface AiAuthor extends AuthorRow {
  /** When the owner ticked its file in Review. */
  ticked_at: number | null;
}

export const readAtOf = ({ read_at, ticked_at }: AiAuthor): number | undefined =>
  read_at ?? ticked_at ?? undefined;

const withKeys = prepared(({ keys }: { keys: string }) =>
  query
    .selectFrom('line_authors')
    .leftJoin('reviewed_files as tick', (join) =>
      join
        .onRef('tick.work', '=', 'line_authors.work')
        .onRef('tick.path', '=', 'shown_path')
        .onRef('mark', '>=', 'change'),
    )
    .selectAll('line_authors')
    .select('tick.at as ticked_at')
    .where(sql<boolean>`key in ${entriesOf(keys)}`),
);
const insert = prepared(
  ({ project, path, at, host, session, work, change, shown_path, head, read_at }: NewAiAuthor) =>
    query
      .insertInto('line_authors')
      .values({ project, path, at, host, session, work, change, shown_path, head, read_at })
      .returning('key'),
);
const countOfFile = prepared(({ project, path }: ProjectFile) =>
  query
    .selectFrom('line_authors')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('project', '=', project)
    .where('path', '=', path),
);

/** The rows of those among them who are an AI, by key. */
export function aiAuthorsAmong(db: Reader, authors: Iterable<Author>): Map<Author, AiAuthor> {
  const keys = [...new Set(authors)].filter(isAi);
  const rows = keys.length === 0 ? [] : db.all(withKeys({ keys: JSON.stringify(keys) }));
  return new Map(rows.map((row) => [row.key, row]));
}

export const addAiAuthor = (db: Writer, author: NewAiAuthor): Author => db.returning(insert(author)).key;

/** How often an AI has written in a file. */
export const aiEditsOf = (db: Reader, file: ProjectFile): number => db.one(countOfFile(file)).count;

/** With null, they are no longer read, unless Review says so. */
export function markRead(db: Writer, authors: Author[], at: number | null): void {
  db.run(
    query
      .updateTable('line_authors')
      .set({ read_at: at })
      .where(sql<boolean>`key in ${entriesOf(JSON.stringify(authors))}`),
  );
}
