import { sql } from 'kysely';
import { setImmediate } from 'node:timers/promises';
import type { Change } from '#core/code/changes/changes.ts';
import { watchedTree } from '#core/code/trees/watched-rows.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';

/** What one tool call changed in a tree, or what changed there between two looks. */
export interface Step {
  name: string;
  top: string;
  /** The main working tree. For a folder that is no repository, that folder. */
  repository: string;
  /** The tree is no longer at the commit where it began. */
  hasMoved: boolean;
  changes: [Change, ...Change[]];
}

const untraced = prepared(({ after }: { after: number }) =>
  query
    .selectFrom('changes')
    .selectAll()
    .where(sql<boolean>`traced = 0`)
    .where('key', '>', after)
    .orderBy('key')
    .limit(sql.lit(500)),
);

export const hasUntraced = (db: Reader): boolean => db.get(untraced({ after: 0 })) !== undefined;

const nameOf = ({ tool_call, since }: Change): string =>
  tool_call === null ? `since ${since}` : `call ${tool_call}`;

/** Those whose lines have no authors yet, oldest first. */
export async function* untracedSteps(books: Books): AsyncGenerator<Step> {
  let step: Step | undefined;
  for (let after = 0; ; await setImmediate()) {
    const changes = books.read(({ db }) => db.all(untraced({ after })));
    if (changes.length === 0) break;
    for (const change of changes) {
      const { key, tree: top } = change;
      after = key;
      if (step?.top === top && step.name === nameOf(change)) {
        step.changes.push(change);
        continue;
      }
      if (step) yield step;
      const watched = books.read(({ db }) => watchedTree(db, top));
      const [repository, hasMoved] = [watched?.repository ?? top, watched?.head !== change.head];
      step = { name: nameOf(change), top, repository, hasMoved, changes: [change] };
    }
  }
  if (step) yield step;
}

/** The first change of each file, then the second of those that have one, and so on: each builds on the round before. */
export function roundsOf(changes: Change[]): Change[][] {
  const rounds: Change[][] = [];
  for (const ofFile of Map.groupBy(changes, ({ path }) => path).values())
    for (const [round, change] of ofFile.entries()) (rounds[round] ??= []).push(change);
  return rounds;
}
