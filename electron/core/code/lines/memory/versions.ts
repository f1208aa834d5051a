import { sql, type SelectQueryBuilder } from 'kysely';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Tables } from '#db/tables.ts';
import { packed, unpacked, type Author } from '../matching/author.ts';
import type { ProjectFile } from '../project-file.ts';

/** One content of a file. */
export interface FileVersion extends ProjectFile {
  /** The id of its blob. */
  version: string;
}

/** The authors of an older one are worked out again, from the passages. */
const versionsKept = 20;

const ofFile = ({ project, path }: ProjectFile): SelectQueryBuilder<Tables, 'line_versions', object> =>
  query.selectFrom('line_versions').where('project', '=', project).where('path', '=', path);
const exactly = prepared((file: FileVersion) =>
  ofFile(file).select('attribution').where('version', '=', file.version),
);
const newest = prepared((file: ProjectFile) =>
  ofFile(file).select(['version', 'attribution']).orderBy('key', 'desc').limit(sql.lit(1)),
);
const put = prepared(({ project, path, version, attribution }: FileVersion & { attribution: string }) =>
  query.replaceInto('line_versions').values({ project, path, version, attribution }),
);
const dropOldest = prepared((file: ProjectFile) =>
  query
    .deleteFrom('line_versions')
    .where(
      'key',
      'in',
      ofFile(file).select('key').orderBy('key', 'desc').limit(sql.lit(-1)).offset(sql.lit(versionsKept)),
    ).where(sql<boolean>`not exists (select 1 from counted_files as counted
      where (counted.project, counted.path, counted.version) = (line_versions.project, line_versions.path, line_versions.version))`),
);
const outdate = prepared(({ project, path }: ProjectFile) =>
  query
    .updateTable('counted_files')
    .set({ state: 'stale' })
    .where('project', '=', project)
    .where('path', '=', path),
);

export function keptAuthorsOf(db: Reader, file: FileVersion): Author[] | undefined {
  const row = db.get(exactly(file));
  return row && unpacked(row.attribution);
}

export function newestVersionOf(
  db: Reader,
  file: ProjectFile,
): { version: string; authors: Author[] } | undefined {
  const row = db.get(newest(file));
  return row && { version: row.version, authors: unpacked(row.attribution) };
}

export function keepVersion(db: Writer, file: FileVersion, authors: Author[]): void {
  db.run(put({ ...file, attribution: packed(authors) }));
  db.run(dropOldest(file));
}

/** Has a file counted again although it is unchanged, because more is known of it. */
export function outdateCount(db: Writer, file: ProjectFile): void {
  db.run(outdate(file));
}
