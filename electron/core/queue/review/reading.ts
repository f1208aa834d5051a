import { changesOf } from '#core/code/changes/changes.ts';
import { shownPath } from '#core/code/trees/tree.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { entriesOf } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { ChangedFile } from '#shared/operations/code/changes.ts';
import type { ValidInput } from '#shared/operations/index.ts';

/** For each file of a work, by the path that is shown, the key of its last change. */
export function lastChangesOf(db: Reader, work: string): Map<string, number> {
  return new Map(
    changesOf(db, work).map(({ tree, folder, path, key }) => [shownPath({ top: tree, folder }, path), key]),
  );
}

/** Those that the owner has read, and the work has not changed since. */
export function readFilesOf(db: Reader, work: string): string[] {
  const lastChanges = lastChangesOf(db, work);
  return db
    .all(query.selectFrom('reviewed_files').select(['path', 'mark']).where('work', '=', work).orderBy('path'))
    .flatMap(({ path, mark }) => (mark >= (lastChanges.get(path) ?? Infinity) ? path : []));
}

/** `files` are those of the work's diff. A renamed one is read under both of its names. */
export function markRead(
  call: Call,
  files: ChangedFile[],
  { id, paths, undo, upTo }: ValidInput<'review.code'> & { upTo: number },
): void {
  const { db, now } = call;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const unknown = paths?.filter((path) => !byPath.has(path)) ?? [];
  if (unknown.length > 0)
    throw new TelarError(
      'not_found',
      say('code.notInDiff', { path: someOf(unknown) }),
      `telar work changes ${id}`,
    );
  const names = (paths ?? [...byPath.keys()]).flatMap((path) => [path, byPath.get(path)?.from ?? []].flat());
  db.run(
    query
      .deleteFrom('reviewed_files')
      .where('work', '=', id)
      .where('path', 'in', entriesOf(JSON.stringify(names))),
  );
  for (const path of undo ? [] : new Set(names))
    db.run(query.insertInto('reviewed_files').values({ work: id, path, mark: upTo, at: now }));
  call.changed(id);
}
