import { catchUp } from '#core/code/changes/catch-up.ts';
import { renewRoot, rootOf } from '#core/code/trees/root.ts';
import { repositoryOf, shownPath } from '#core/code/trees/tree.ts';
import { whyUnstored } from '#core/code/trees/versions.ts';
import { watchedFiles } from '#core/code/trees/watched-rows.ts';
import type { OpenTree } from '#core/code/trees/workshop.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { sizesOf } from '#core/kernel/git/cat-file.ts';
import type { Status } from '#core/kernel/git/status.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { LeftOut, Snapshot } from '#shared/operations/code/snapshots.ts';
import { shortened } from '#shared/shortened.ts';
import { iso } from '#shared/time.ts';
import type { SnapshotReason } from '#shared/vocabulary.ts';
import { keepTips, type DoomedTip, type KeptTip } from './commits.ts';
import { snapshotTaken } from './occasions.ts';

export type SnapshotRow = Row<'snapshots'>;

/** The contents of a snapshot, in the store. It has an id once it is recorded, in the transaction of what it is for. */
export type Captured = Omit<SnapshotRow, 'key' | 'id' | 'at' | 'reason' | 'command' | 'work' | 'rewriting'>;

export const tipsOf = ({ commits }: Pick<SnapshotRow, 'commits'>): KeptTip[] =>
  JSON.parse(commits) as KeptTip[];
export const leftOutOf = ({ left_out }: Pick<SnapshotRow, 'left_out'>): LeftOut[] =>
  JSON.parse(left_out) as LeftOut[];

/** `seen` is the status from a catching up in this same turn. */
export async function capture(tree: OpenTree, doomed: DoomedTip[] = [], seen?: Status): Promise<Captured> {
  const { books, top, folder, project } = tree;
  const status = seen ?? (await catchUp(tree));
  const root = await rootOf(tree);
  if (status === undefined || root === undefined) throw treeGone(top);
  const repository = repositoryOf(top);
  const leftOut = [...books.read(({ db }) => watchedFiles(db, top)).values()].flatMap(({ path, version }) => {
    const cause = whyUnstored(version);
    return cause ? { path, cause } : [];
  });
  const [renewed, tips] = await Promise.all([
    renewRoot(tree, root, status),
    repository ? earlierTips(tree).then((earlier) => keepTips(tree, status, doomed, earlier)) : [],
  ]);
  return {
    project: project ?? null,
    tree: top,
    folder,
    repository: repository ?? null,
    root: renewed,
    head: status.commit ?? null,
    branch: status.branch ?? null,
    left_out: JSON.stringify(leftOut),
    commits: JSON.stringify(tips),
  };
}

async function earlierTips({ books, store, top }: OpenTree): Promise<KeptTip[]> {
  const last = books.read(({ db }) =>
    db.get(query.selectFrom('snapshots').select('commits').where('tree', '=', top).orderBy('key', 'desc')),
  );
  const tips = last ? tipsOf(last) : [];
  const kept = await sizesOf(
    store.place,
    tips.flatMap(({ pack }) => pack ?? []),
  );
  return tips.filter(({ pack }) => pack === undefined || kept.has(pack));
}

export function treeGone(top: string): TelarError {
  return new TelarError('conflict', say('code.treeGone', { top }));
}

interface Purpose {
  reason: SnapshotReason;
  work?: string;
  command?: string;
}

export function recordSnapshot(call: Call, captured: Captured, { reason, work, command }: Purpose): string {
  const { db, now } = call;
  const id = nextId(db, 'snapshot');
  db.run(
    query
      .insertInto('snapshots')
      .values({ ...captured, id, at: now, reason, work, command: command && shortened(command, 500) }),
  );
  snapshotTaken.raise(call, { reason, project: captured.project });
  return id;
}

export function requireSnapshot(db: Reader, id: string): SnapshotRow {
  const snapshot = db.get(query.selectFrom('snapshots').selectAll().where('id', '=', id));
  if (snapshot !== undefined) return snapshot;
  throw new TelarError('not_found', say('code.noSuchSnapshot', { id }), 'telar snapshot list');
}

export function presentSnapshot(row: SnapshotRow): Snapshot {
  const { id, at, reason, work, command, tree: top, folder, branch } = row;
  return {
    id,
    at: iso(at),
    reason,
    work: work ?? undefined,
    command: command ?? undefined,
    folder,
    branch: branch ?? undefined,
    leftOut: leftOutOf(row).map(({ path, cause }) => ({ path: shownPath({ top, folder }, path), cause })),
  };
}
