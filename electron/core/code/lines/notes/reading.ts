import { existsSync } from 'node:fs';
import { join } from 'pathe';
import { statsOf } from '#core/code/trees/disk.ts';
import { writeEach } from '#core/code/trees/watched-rows.ts';
import { findCheckout, type Checkout } from '#core/kernel/disk/checkout.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { blobsAt } from '#core/kernel/git/cat-file.ts';
import { datesOf, renamesSince } from '#core/kernel/git/log.ts';
import { notesIn } from '#core/kernel/git/notes.ts';
import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import type { Reader, Writer } from '#db/store.ts';
import { memoised } from '#shared/memoised.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { Message } from '#shared/wording.ts';
import { inChunks, withContents } from '../contents.ts';
import { isNeverTraced, whyUntraceable } from '../left-out.ts';
import { textOf } from '../matching/text.ts';
import { outdateCount } from '../memory/versions.ts';
import { fileNamerOf } from '../project-file.ts';
import { notesRef, parseNote } from './format.ts';
import { keepNotedFile, type NotedFile, type NoteFault } from './noted-file.ts';

/** By project and repository: how its refs stood when its notes were last read. */
const stamps = setting<Record<string, string>>('git-ai notes read');

const notesAtOnce = 200;
const bytesAtOnce = 500_000;

/** Makes passages of the git-ai notes that are new in a project's repository. So they too hold through any rewriting. */
export async function readNotes(books: Books, project: string, top: string): Promise<void> {
  const checkout = findCheckout(top);
  if (checkout === undefined) return;
  const [source, stamp] = [`${project} ${checkout.commonDir}`, stampOf(checkout)];
  if (stamp === (books.read(({ db }) => stamps.read(db))?.[source] ?? '')) return;

  const notes = await notesIn(top, notesRef);
  const known = books.read(({ db }) =>
    db.all(query.selectFrom('read_notes').select(['head', 'version']).where('project', '=', project)),
  );
  // A note that is merely absent stays, since a new clone comes without them.
  const replaced = known.filter(({ head, version }) => (notes.get(head) ?? version) !== version);
  await writeEach(books, replaced, ({ db }, { head }) => forgetNote(db, project, head));
  for (const { head, version } of known) if (notes.get(head) === version) notes.delete(head);

  const dates = await datesOf(top, [...notes.keys()]);
  const reader = { books, project, top, repository: checkout.mainTree, nameNow: nameFinder(top, dates) };
  for (const commits of inChunks([...dates], notesAtOnce))
    await readSome(
      reader,
      commits.map(([commit, at]) => ({ commit, at, note: notes.get(commit) ?? '' })),
    );
  await books.write(({ db }) => stamps.write(db, { ...stamps.read(db), [source]: stamp }));
}

/** It changes with the notes, and with the commits that a shallow clone has. It is empty where there can be none. */
function stampOf({ commonDir }: Checkout): string {
  const stampAt = (file: string): string => {
    const stats = statsOf(file);
    return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : '';
  };
  const refs = [notesRef, 'packed-refs', 'reftable/tables.list'].map((name) =>
    stampAt(join(commonDir, name)),
  );
  return refs.some(Boolean)
    ? [...refs, stampAt(join(commonDir, 'shallow')), stampAt(join(commonDir, 'FETCH_HEAD'))].join()
    : '';
}

/** Gives the name that a noted file has now. */
function nameFinder(top: string, dates: Map<string, number>): (path: string) => Promise<string> {
  const [oldest = 0] = dates.values();
  let renames: ReturnType<typeof renamesSince> | undefined;
  return memoised(async (path: string) => {
    if (existsSync(join(top, path))) return path;
    return (await (renames ??= renamesSince(top, oldest))).reduce(
      (name, { from, to }) => (from === name ? to : name),
      path,
    );
  });
}

interface NoteReader {
  books: Books;
  project: string;
  top: string;
  repository: string;
  nameNow: (path: string) => Promise<string>;
}

async function readSome(
  { books, project, top, repository, nameNow }: NoteReader,
  commits: { commit: string; at: number; note: string }[],
): Promise<void> {
  const nameOf = books.read(({ db }) => fileNamerOf(db));
  const faults = new Map<string, NoteFault>();
  const files: NotedFile[] = [];
  for await (const [some, contents] of withContents(top, commits, ({ note }) => [note], bytesAtOnce))
    for (const { commit, at, note } of some) {
      const attestations = parseNote(contents.get(note)?.toString() ?? '');
      if (attestations === undefined) faults.set(commit, 'damaged');
      // Where it saw no agent at all, git-ai gives a whole commit to whoever made it.
      if (!attestations?.some(({ by }) => by !== 'human')) continue;
      for (const [path, entries] of Map.groupBy(attestations, (each) => each.path)) {
        const file = nameOf(repository, await nameNow(path));
        if (file?.project === project && !isNeverTraced(file.path))
          files.push({ commit, at, path, file, entries });
      }
    }

  const blobs = await blobsAt(top, files);
  const found = files.map((noted, position) => ({ noted, blob: blobs[position] }));
  for await (const [some, contents] of withContents(
    top,
    found,
    ({ blob }) => (blob ? [blob] : []),
    bytesAtOnce,
  )) {
    const readable = [];
    for (const { noted, blob } of some) {
      const content = contents.get(blob ?? '');
      if (blob === undefined) faults.set(noted.commit, 'damaged');
      else if (content && !whyUntraceable(content))
        readable.push({ noted, prints: (await textOf(content)).prints });
    }
    await writeEach(books, readable, ({ db }, { noted, prints }) => {
      const fault = keepNotedFile(db, noted, prints);
      if (fault) faults.set(noted.commit, fault);
    });
  }
  await writeEach(books, commits, ({ db }, { commit, note }) =>
    db.run(
      query
        .replaceInto('read_notes')
        .values({ project, head: commit, version: note, fault: faults.get(commit) ?? null }),
    ),
  );
}

function forgetNote(db: Writer, project: string, commit: string): void {
  const ofNote = query
    .selectFrom('passages')
    .where('project', '=', project)
    .where('kind', '=', 'noted')
    .where('step', '=', commit);
  for (const { path } of db.all(ofNote.select('path').distinct())) outdateCount(db, { project, path });
  db.run(query.deleteFrom('passages').where('key', 'in', ofNote.select('key')));
}

export function noteWarningsOf(db: Reader, project: string): Message[] {
  const faulty = db.all(
    query
      .selectFrom('read_notes')
      .select(['head', 'fault'])
      .where('project', '=', project)
      .where('fault', 'is not', null),
  );
  return [...Map.groupBy(faulty, ({ fault }) => fault)].map(([fault, notes]) =>
    say(fault === 'damaged' ? 'lines.notesDamaged' : 'lines.notesOverlap', {
      commits: someOf(notes.map(({ head }) => head.slice(0, 7))),
    }),
  );
}
