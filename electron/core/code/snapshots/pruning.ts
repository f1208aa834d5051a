import { sql } from 'kysely';
import pLimit from 'p-limit';
import type { ContentStore } from '#core/code/trees/store.ts';
import { blobsOf } from '#core/code/trees/versions.ts';
import { dropFiles, updateTree } from '#core/code/trees/watched-rows.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { enqueue, type JobKind } from '#core/kernel/background/jobs.ts';
import type { Books, Reaction } from '#core/kernel/dispatch/call.ts';
import { sizesOf } from '#core/kernel/git/cat-file.ts';
import { bytesNeededFor, collectAllBut, diskUseOf, type Objects } from '#core/kernel/git/gc.ts';
import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import type { Retention } from '#shared/operations/code/snapshots.ts';
import { day, hour } from '#shared/time.ts';
import { snapshotTaken } from './occasions.ts';
import { tipsOf } from './snapshots.ts';

export const retention = setting<Retention>('snapshot retention');
const lastPruned = setting<number>('snapshots last pruned');

export const retentionOf = (db: Reader): Retention => ({ days: 30, megabytes: 2000, ...retention.read(db) });

/** A work's diff is small beside a snapshot, and is read long after. */
const diffsKeptFor = 365 * day;
/** However much room they take, the newest snapshots may be all that stands between an agent and a loss. */
const alwaysKeptFor = hour;
const mostLooseObjects = 500;

export function pruning(workshop: Workshop): { job: JobKind<null>; reaction: Reaction } {
  const run: JobKind<null>['run'] = (_intent, books) => prune(workshop, books, 'if worth it');
  const job = { name: 'prune snapshots', atOnce: 1, run, recover: run };
  const reaction = snapshotTaken.on((call) => {
    const last = lastPruned.read(call.db);
    if (last !== undefined && call.now < last + hour) return;
    lastPruned.write(call.db, call.now);
    if (last !== undefined) enqueue(call, job, null);
  });
  return { job, reaction };
}

type Collecting = 'always' | 'if worth it';

/** Two collections at once would each remove the pack that the other reads. */
const inTurn = pLimit(1);

/** Drops what is too old, and then the oldest of the rest until they fit. */
export const prune = (workshop: Workshop, books: Books, collect: Collecting): Promise<void> =>
  inTurn(pruneNow, workshop, books, collect);

async function pruneNow(workshop: Workshop, books: Books, collect: Collecting): Promise<void> {
  const { days, megabytes, now } = books.read((call) => ({ ...retentionOf(call.db), now: call.now }));
  const fits = (bytes: number): boolean => bytes <= megabytes * 1e6;
  const dropped = await dropUntil(workshop, books, now - days * day);
  await workshop.withStore(async (store) => {
    const use = await diskUseOf(store.place);
    if (collect === 'if worth it' && dropped === 0 && fits(use.bytes) && use.looseObjects < mostLooseObjects)
      return;
    const since = workshop.busySince;
    let wanted = await wantedIn(store, books, now - diffsKeptFor);
    while (!fits(await bytesNeededFor(store.place, wanted))) {
      const until = books.read(({ db }) => endOfOldestQuarter(db, now - alwaysKeptFor));
      if (until === undefined) break;
      await dropUntil(workshop, books, until);
      wanted = await wantedIn(store, books, until);
    }
    await collectAllBut(store.place, wanted, since);
    store.forget();
  });
}

function endOfOldestQuarter(db: Reader, before: number): number | undefined {
  const old = db.all(
    query
      .selectFrom('snapshots')
      .select('at')
      .where('at', '<', before)
      .where('rewriting', '=', 0)
      .orderBy('at'),
  );
  return old[Math.floor(old.length / 4)]?.at;
}

/** Returns how many snapshots went. A tree that has none left, and that nobody looks at, is read afresh when it is next needed. */
async function dropUntil(workshop: Workshop, books: Books, until: number): Promise<number> {
  const dropped = await books.write(({ db }) => {
    db.run(
      query
        .deleteFrom('changes')
        .where('origin', '!=', 'agent')
        .where('traced', '=', 1)
        .where('at', '<=', until),
    );
    return db.run(query.deleteFrom('snapshots').where('at', '<=', until).where('rewriting', '=', 0));
  });
  const idle = query
    .selectFrom('watched_trees')
    .select('tree')
    .where('root', 'is not', null)
    .where('looked_at', '<=', until)
    .where('tree', 'not in', query.selectFrom('snapshots').select('tree'))
    .where('tree', 'not in', query.selectFrom('changes').select('tree').where('at', '>', until))
    .where(
      sql<boolean>`not exists (select 1 from tool_calls where ended_at is null and instr(reach, json_quote(tree)))`,
    );
  for (const { tree } of books.read(({ db }) => db.all(idle)))
    await workshop.at(books, { top: tree, folder: tree }, () =>
      books.write(({ db }) => {
        if (db.get(idle.where('tree', '=', tree)) === undefined) return;
        updateTree(db, tree, { root: null });
        dropFiles(db, tree);
      }),
    );
  return dropped;
}

/** All that the loom still names. The changes of work that is not closed always count, as do those whose lines have no authors yet. */
async function wantedIn(store: ContentStore, books: Books, changedSince: number): Promise<Objects> {
  const { trees, blobs } = books.read(({ db }) => {
    const snapshots = db.all(query.selectFrom('snapshots').select(['root', 'commits']));
    const roots = db.all(query.selectFrom('watched_trees').select('root'));
    const unclosed = query
      .selectFrom('nodes')
      .select('id')
      .where('type', '=', 'work')
      .where('status', '!=', 'closed');
    const changes = db.all(
      query
        .selectFrom('changes')
        .select(['before', 'after'])
        .where((eb) =>
          eb.or([eb('at', '>', changedSince), eb('work', 'in', unclosed), eb('traced', '=', 0)]),
        ),
    );
    const versions = [
      ...changes.flatMap(({ before, after }) => [before, after]),
      ...db.all(query.selectFrom('watched_files').select('version')).map(({ version }) => version),
    ];
    return {
      trees: [...snapshots, ...roots].flatMap(({ root }) => root ?? []),
      blobs: [...blobsOf(versions), ...snapshots.flatMap(tipsOf).flatMap(({ pack }) => pack ?? [])],
    };
  });
  const present = async (objects: string[]): Promise<string[]> => [
    ...(await sizesOf(store.place, objects)).keys(),
  ];
  return { trees: await present(trees), blobs: await present(blobs) };
}
