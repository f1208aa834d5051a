import { sql } from 'kysely';
import { covers, segmentsOf, wildcard } from '#core/queue/claims/globs.ts';
import { prepared } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';

const pathsTried = 20;
/** A file that everyone changes, or a wide folder, relates nothing. */
const mostWriters = 30;
/** Of a file that one earlier work changed, on the scale on which the same words throughout are 1. */
const fileWeight = 0.6;

const touchedBy = prepared(({ work }: { work: string }) =>
  query.selectFrom('touches').select('path').where('work', '=', work).limit(pathsTried),
);

// Edits are in `touches`. What a command changed is only in `changes`.
const writersUnder = prepared(({ from, to }: { from: string; to: string }) =>
  raw(sql<{ work: string; path: string }>`
    select work, path from touches where path >= ${from} and path < ${to}
    union select work, path from changes
      where path >= ${from} and path < ${to} and work is not null and tree = folder and undone_by is null
    limit ${sql.lit(mostWriters + 1)}`),
);

export interface SharedFiles {
  score: number;
  paths: string[];
}

function fixedStartOf(glob: string): string {
  const segments = segmentsOf(glob);
  const wild = segments.findIndex((segment) => wildcard.test(segment));
  return segments.slice(0, wild === -1 ? undefined : wild).join('/');
}

/** Other work, by id, that changed files which this one has changed, says it will write, or names. */
export function closeInFiles(
  db: Reader,
  id: string,
  { title, body, paths = [] }: Card,
): Map<string, SharedFiles> {
  const named = `${title} ${body.slice(0, 8000)}`.match(/(?<![\w./-])[\w./-]+\.[a-z]\w*/gi) ?? [];
  const touched = db.all(touchedBy({ work: id })).map(({ path }) => path);
  const found = new Map<string, SharedFiles>();
  for (const glob of [...new Set([...paths, ...touched, ...named])].slice(0, pathsTried)) {
    const from = fixedStartOf(glob);
    // `0` is the character after `/`, so the range has the file itself and all that is under it.
    const rows = from === '' ? [] : db.all(writersUnder({ from, to: `${from}0` }));
    if (rows.length > mostWriters) continue;
    const writers = Map.groupBy(
      rows.filter(({ work, path }) => work !== id && covers([glob], path)),
      ({ work }) => work,
    );
    for (const [work, files] of writers) {
      const { score = 0, paths: before = [] } = found.get(work) ?? {};
      found.set(work, {
        score: score + fileWeight / Math.sqrt(writers.size),
        paths: [...new Set([...before, ...files.map(({ path }) => path)])],
      });
    }
  }
  return found;
}
