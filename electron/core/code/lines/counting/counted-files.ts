import { sql } from 'kysely';
import { setImmediate } from 'node:timers/promises';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import type { LineCounts } from '#db/tables/code.ts';
import type { LineShares } from '#shared/shares.ts';
import { human, runsOf, type Author } from '../matching/author.ts';
import { aiAuthorsAmong, aiEditsOf, readAtOf } from '../memory/ai-authors.ts';
import type { ProjectFile } from '../project-file.ts';

export type CountedFile = Row<'counted_files'>;
export type HostCounts = Record<string, [read: number, unread: number]>;

const rowsInPage = 1000;

const one = prepared(({ project, path }: ProjectFile) =>
  query.selectFrom('counted_files').selectAll().where('project', '=', project).where('path', '=', path),
);
const page = prepared(({ project, after, before }: { project: string; after: string; before: string }) =>
  query
    .selectFrom('counted_files')
    .selectAll()
    .where('project', '=', project)
    .where('path', '>', after)
    .where('path', '<', before)
    .orderBy('path')
    .limit(sql.lit(rowsInPage)),
);
const put = prepared(
  ({
    project,
    path,
    version,
    state,
    left_out,
    human: byHand,
    ai_reviewed,
    ai_unreviewed,
    unknown,
    hosts,
    edits,
    unread_since,
  }: CountedFile) =>
    query.insertInto('counted_files').values({
      project,
      path,
      version,
      state,
      left_out,
      human: byHand,
      ai_reviewed,
      ai_unreviewed,
      unknown,
      hosts,
      edits,
      unread_since,
    }),
);
const drop = prepared(({ project, path }: ProjectFile) =>
  query.deleteFrom('counted_files').where('project', '=', project).where('path', '=', path),
);

export const countedFile = (db: Reader, file: ProjectFile): CountedFile | undefined => db.get(one(file));
export const dropCount = (db: Writer, file: ProjectFile): void => void db.run(drop(file));

export function sharesOf(row: LineCounts): LineShares {
  return {
    human: row.human,
    aiReviewed: row.ai_reviewed,
    aiUnreviewed: row.ai_unreviewed,
    unknown: row.unknown,
  };
}

/** Those below a folder of a project, a page at a time, between which other calls are answered. */
export async function* countedFilesIn(
  books: Books,
  project: string,
  folder = '',
): AsyncGenerator<CountedFile[]> {
  const prefix = folder && `${folder}/`;
  for (let after: string | undefined = prefix; after !== undefined; await setImmediate()) {
    const bounds: Parameters<typeof page>[0] = { project, after, before: `${prefix}\u{10FFFF}` };
    const rows = books.read(({ db }) => db.all(page(bounds)));
    yield rows;
    after = rows[rowsInPage - 1]?.path;
  }
}

export function keepCount(
  db: Writer,
  file: Pick<CountedFile, 'project' | 'path' | 'version' | 'state' | 'left_out'>,
  authors: Author[],
): void {
  const runs = runsOf(authors);
  const known = aiAuthorsAmong(
    db,
    runs.map(([author]) => author),
  );
  const counts: LineCounts = { human: 0, ai_reviewed: 0, ai_unreviewed: 0, unknown: 0 };
  const hosts = new Map<string, HostCounts[string]>();
  let unreadSince: number | null = null;
  for (const [author, lines] of runs) {
    const ai = known.get(author);
    if (ai === undefined) {
      counts[author === human ? 'human' : 'unknown'] += lines;
      continue;
    }
    const isRead = readAtOf(ai) !== undefined;
    const ofHost = hosts.get(ai.host ?? '') ?? [0, 0];
    ofHost[isRead ? 0 : 1] += lines;
    hosts.set(ai.host ?? '', ofHost);
    counts[isRead ? 'ai_reviewed' : 'ai_unreviewed'] += lines;
    if (!isRead) unreadSince = Math.min(unreadSince ?? ai.at, ai.at);
  }
  dropCount(db, file);
  db.run(
    put({
      ...file,
      ...counts,
      hosts: hosts.size === 0 ? null : JSON.stringify(Object.fromEntries(hosts)),
      edits: known.size === 0 ? 0 : aiEditsOf(db, file),
      unread_since: unreadSince,
    }),
  );
}
