import { noReach } from '#core/code/changes/reach.ts';
import { catchUpWithWork, endCallsOf } from '#core/code/changes/settle.ts';
import { openCalls } from '#core/code/changes/tool-calls.ts';
import { capture, recordSnapshot } from '#core/code/snapshots/snapshots.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import { treeOf, type Tree } from '#core/code/trees/tree.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { enqueue, type JobKind } from '#core/kernel/background/jobs.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { AnyHandler, Books, Call, Handlers, Reaction, ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { say } from '#shared/messages/say.ts';
import type { OperationName } from '#shared/operations/index.ts';
import type { SnapshotReason } from '#shared/vocabulary.ts';
import { leaseOfSession, leaseOnWork, type LeaseRow } from './leases.ts';
import { claimLost } from './occasions.ts';

/** Records the snapshot that was prepared, or warns that there is none. */
export type PreparedSnapshot = (call: Call, reason: SnapshotReason, work: string) => void;

const beginning: OperationName[] = ['work.claim', 'work.start'];
const ending: OperationName[] = [
  'work.close',
  'work.release',
  'work.handoff',
  'work.hold',
  'work.cancel',
  'session.stopping',
  'session.end',
];

/** A claim does not depend on its snapshot. Whatever would discard something takes one of its own. */
export async function prepareSnapshot(
  workshop: Workshop,
  books: Books,
  tree: Tree | undefined,
): Promise<PreparedSnapshot> {
  if (tree === undefined || kindOf(tree.top) === undefined) return () => {};
  try {
    const captured = await workshop.at(books, tree, capture);
    return (call, reason, work) => void recordSnapshot(call, captured, { reason, work });
  } catch (thrown) {
    const { text } = say('code.noSnapshot', { cause: faultIn(thrown) });
    return (call) => call.notify({ kind: 'warning', text });
  }
}

const treeOfLease = ({ tree, project }: LeaseRow): Tree | undefined =>
  treeOf({ tree: tree ?? undefined, project: project ?? undefined });

/** Records what has changed so far in the tree of a work that is held, whoever changed it. */
export async function catchUpWithClaim(workshop: Workshop, books: Books, work: string): Promise<void> {
  const lease = books.read(({ db }) => leaseOnWork(db, work));
  const tree = lease && treeOfLease(lease);
  await catchUpWithWork(workshop, books, work, tree && { ...noReach, trees: [tree] });
}

/** Stands around the operations that begin or end a claim, and snapshots its tree when one does. */
export function withClaimSnapshots(workshop: Workshop, handlers: Handlers): Handlers {
  const around = (operation: OperationName): AnyHandler => ({
    async prepare(stage, input) {
      const handler = handlers[operation] as AnyHandler;
      const leaseConcerned = ({ db, actor }: ReadCall): LeaseRow | undefined =>
        actor.kind === 'agent'
          ? leaseOfSession(db, actor.name)
          : 'id' in input
            ? leaseOnWork(db, String(input.id))
            : undefined;
      const held = stage.read(leaseConcerned);
      const session = stage.actor.kind === 'agent' ? stage.actor.name : held?.session;
      if (session !== undefined) await endCallsOf(workshop, stage, session);
      const tree = beginning.includes(operation)
        ? held
          ? undefined
          : treeOf(stage.place)
        : held && treeOfLease(held);
      const snapshot = await prepareSnapshot(workshop, stage, tree);
      const finish =
        typeof handler === 'function'
          ? (call: Call) => handler(call, input)
          : await handler.prepare(stage, input);
      return (call) => {
        const reply = finish(call);
        const holds = leaseConcerned(call);
        if (holds && !held) snapshot(call, 'claim', holds.work);
        if (held && !holds)
          snapshot(
            call,
            /^(closed|review)$/.test(requireNode(call.db, held.work).status) ? 'close' : 'release',
            held.work,
          );
        return reply;
      };
    },
  });
  return {
    ...handlers,
    ...Object.fromEntries([...beginning, ...ending].map((operation) => [operation, around(operation)])),
  };
}

interface Abandoned {
  session: string;
  work: string;
  /** Set when it is to be snapshotted. */
  tree?: Tree;
}

/** An agent that has gone must not be given the changes of those who come after it. */
export function abandoning(workshop: Workshop): { job: JobKind<Abandoned>; reaction: Reaction } {
  const run: JobKind<Abandoned>['run'] = async ({ session, work, tree }, books) => {
    await endCallsOf(workshop, books, session);
    const snapshot = await prepareSnapshot(workshop, books, tree);
    await books.write((call) => snapshot(call, 'release', work));
  };
  const job = { name: 'record what a claim left', atOnce: 2, run, recover: run };
  const reaction = claimLost.on((call, lease) => {
    const { session, work, state } = lease;
    const tree = state === 'expired' ? treeOfLease(lease) : undefined;
    if (tree || openCalls(call.db, session).length > 0) enqueue(call, job, { session, work, tree });
  });
  return { job, reaction };
}
