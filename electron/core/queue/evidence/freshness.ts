import type { Change } from '#core/code/changes/changes.ts';
import { shownPath } from '#core/code/trees/tree.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';

/** When something ran: after the change `mark`, and after those of the tool call `key`. */
export interface Run {
  mark: number;
  key?: number;
}

/**
 * For a run of a work's, the files that are no longer as it saw them. The work's own changes always count. Anyone
 * else's count for the work's files, and only until it was given up: later work on them is no part of its diff.
 */
export function changedSinceIn(db: Reader, work: string): (run: Run) => string[] {
  const until = latestLease(db, work)?.ended_at ?? Number.MAX_SAFE_INTEGER;
  const ownFiles = query.selectFrom('changes').select(['tree', 'path']).distinct().where('work', '=', work);
  const changes = db.all(
    query
      .selectFrom(ownFiles.as('wanted'))
      .crossJoin('changes')
      .selectAll('changes')
      .whereRef('changes.tree', '=', 'wanted.tree')
      .whereRef('changes.path', '=', 'wanted.path')
      .where((eb) => eb.or([eb('work', '=', work), eb('at', '<=', until)]))
      .orderBy('changes.key'),
  );
  const files = [...Map.groupBy(changes, ({ tree, path }) => `${tree}/${path}`).values()];
  return (run) => files.flatMap((ofFile) => changedAfter(run, ofFile) ?? []);
}

/** A file that was changed and changed back is as the run saw it. */
function changedAfter({ mark, key }: Run, ofFile: Change[]): string | undefined {
  const last = ofFile.at(-1);
  if (last === undefined || last.key <= mark) return undefined;
  const next = ofFile[ofFile.findLastIndex((change) => change.key <= mark || change.tool_call === key) + 1];
  return next && next.before !== last.after
    ? shownPath({ top: last.tree, folder: last.folder }, last.path)
    : undefined;
}
