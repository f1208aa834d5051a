import { sql, type SelectQueryBuilder } from 'kysely';
import { setImmediate } from 'node:timers/promises';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import { inChunks } from '../contents.ts';
import { packed, unpacked } from '../matching/author.ts';
import type { Passage } from '../matching/passage.ts';
import { isCommon, type Print } from '../matching/text.ts';
import type { ProjectFile } from '../project-file.ts';

type PassageRow = Row<'passages'>;
export type NewPassage = Passage & ProjectFile & Pick<PassageRow, 'kind' | 'step'>;
export type KeptPassage = Passage & Pick<PassageRow, 'key' | 'path' | 'step'>;

/** An older one of a file is still found by its lines. */
const newestOfFile = 300;
const newestWithLine = 4;
const mostNotedOfFile = 2000;
const printsAtOnce = 2000;
const passagesAtOnce = 100;

const insert = prepared(({ project, path, kind, step, prints, attribution }: Omit<PassageRow, 'key'>) =>
  query.insertInto('passages').values({ project, path, kind, step, prints, attribution }),
);
const keysOfFile = ({
  project,
  path,
}: ProjectFile): SelectQueryBuilder<Tables, 'passages', { key: number }> =>
  query
    .selectFrom('passages')
    .select('key')
    .where('project', '=', project)
    .where('path', '=', path)
    .orderBy('key', 'desc');
const seenInFile = prepared((file: ProjectFile) =>
  keysOfFile(file).where('kind', '!=', 'noted').limit(sql.lit(newestOfFile)),
);
const notedInFile = prepared((file: ProjectFile) =>
  keysOfFile(file)
    .where(sql<boolean>`kind = 'noted'`)
    .limit(sql.lit(mostNotedOfFile)),
);
const holding = prepared(({ prints }: { prints: string }) =>
  raw(sql<{ key: number }>`
    select distinct found.passage as key from json_each(${prints}) as sought
    cross join passage_prints as found on found.print = sought.value and found.passage in (
      select passage from passage_prints where print = sought.value order by passage desc limit ${sql.lit(newestWithLine)})`),
);
const withKeys = prepared(({ project, keys }: { project: string; keys: string }) =>
  query
    .selectFrom('passages')
    .selectAll()
    .where(sql<boolean>`+project = ${project} and key in ${entriesOf(keys)}`)
    .orderBy('key', 'desc'),
);

/** In short transactions, since each line is indexed as well. */
export async function keepPassages(books: Books, passages: NewPassage[]): Promise<void> {
  for (let next = 0; next < passages.length;) {
    const start = next;
    for (let lines = 0; lines < printsAtOnce && next < passages.length;)
      lines += passages[next++]?.prints.length ?? 0;
    await books.write(({ db }) => passages.slice(start, next).forEach((passage) => keepPassage(db, passage)));
  }
}

export function keepPassage(db: Writer, { prints, authors, ...passage }: NewPassage): void {
  db.run(insert({ ...passage, prints: JSON.stringify(prints), attribution: packed(authors) }));
}

export const hasPassages = (db: Reader, file: ProjectFile): boolean => db.get(seenInFile(file)) !== undefined;
export const hasNotes = (db: Reader, file: ProjectFile): boolean => db.get(notedInFile(file)) !== undefined;

/** The newest of a file, and those of any file of its project that hold one of these lines. Newest first. */
export async function passagesFor(books: Books, file: ProjectFile, prints: Print[]): Promise<KeptPassage[]> {
  const keys = new Set(books.read(({ db }) => db.all(seenInFile(file))).map(({ key }) => key));
  for (const some of inChunks(
    [...new Set(prints)].filter((print) => !isCommon(print)),
    printsAtOnce,
  )) {
    for (const { key } of books.read(({ db }) => db.all(holding({ prints: JSON.stringify(some) }))))
      keys.add(key);
    await setImmediate();
  }
  return load(books, file, [...keys]);
}

/** What git-ai's notes say of a file. Newest first. */
export function notedPassagesOf(books: Books, file: ProjectFile): Promise<KeptPassage[]> {
  return load(
    books,
    file,
    books.read(({ db }) => db.all(notedInFile(file))).map(({ key }) => key),
  );
}

async function load(books: Books, { project }: ProjectFile, keys: number[]): Promise<KeptPassage[]> {
  const passages: KeptPassage[] = [];
  for (const some of inChunks(
    keys.sort((a, b) => b - a),
    passagesAtOnce,
  )) {
    if (passages.length > 0) await setImmediate();
    const rows = books.read(({ db }) => db.all(withKeys({ project, keys: JSON.stringify(some) })));
    for (const { key, path, step, prints, attribution } of rows)
      passages.push({
        key,
        path,
        step,
        prints: JSON.parse(prints) as Print[],
        authors: unpacked(attribution),
      });
  }
  return passages;
}
