import { enqueue, type JobKind } from '#core/kernel/background/jobs.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { readWhole, rootOf } from './root.ts';
import { treeOf, type Tree } from './tree.ts';
import { watchedTree } from './watched-rows.ts';
import type { Workshop } from './workshop.ts';

export interface FirstReading {
  job: JobKind<Tree>;
  /** Of the caller's tree, unless it is watched already. */
  begin(call: Call): void;
}

/** A large tree takes seconds to read the first time. Begun with a session, that is over before its first edit. */
export function firstReading(workshop: Workshop): FirstReading {
  const run: JobKind<Tree>['run'] = (tree, books) =>
    workshop.at(books, tree, async (open) => {
      if (kindOf(tree.top) && !(await rootOf(open))) await readWhole(open);
    });
  const job = { name: 'read a tree', atOnce: 1, run, recover: run };
  return {
    job,
    begin(call) {
      const tree = call.place.project === undefined ? undefined : treeOf(call.place);
      if (tree && !watchedTree(call.db, tree.top)?.root) enqueue(call, job, tree);
    },
  };
}
