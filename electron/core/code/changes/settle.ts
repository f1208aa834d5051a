import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Message } from '#shared/wording.ts';
import { faultIn } from '../trees/faults.ts';
import { catchUp, catchUpWith } from './catch-up.ts';
import { filesReached, type Reach } from './reach.ts';
import { callAnswered, endCall, openCalls } from './tool-calls.ts';

/** Catches up with all that these calls may change, each tree once. Returns why it could not. */
export async function catchUpFor(
  workshop: Workshop,
  books: Books,
  reaches: Reach[],
): Promise<Message | undefined> {
  const wanted = reaches.flatMap((reach) =>
    reach.trees.map((tree) => ({ tree, files: filesReached(reach, tree.top) })),
  );
  const looks = [...Map.groupBy(wanted, ({ tree }) => tree.top).values()].flatMap(([first, ...others]) => {
    if (first === undefined) return [];
    const all = [first, ...others];
    const isWhole = all.some(({ files }) => files === undefined);
    const files = [...new Set(all.flatMap((each) => each.files ?? []))];
    return workshop
      .at<unknown>(books, first.tree, (tree) => (isWhole ? catchUp(tree) : catchUpWith(tree, files)))
      .then(() => undefined, faultIn);
  });
  return (await Promise.all(looks)).find(Boolean);
}

/**
 * Ends the calls that a session has open, once what they changed is recorded. The same look serves as the one before
 * the `next` call, whose fault is returned.
 */
export async function endCallsOf(
  workshop: Workshop,
  books: Books,
  session: string,
  next?: Reach,
): Promise<Message | undefined> {
  const open = books.read(({ db }) => openCalls(db, session));
  const fault = await catchUpFor(workshop, books, [
    ...open.map(({ reach }) => reach),
    ...(next ? [next] : []),
  ]);
  if (open.length > 0) await books.write((call) => open.forEach(({ key }) => endCall(call, key, fault)));
  return fault;
}

/** A host may run calls side by side, so one that its session's next call has ended is looked at once more. */
export async function hearEnd(
  workshop: Workshop,
  books: Books,
  session: string,
  callId: string | undefined,
): Promise<void> {
  const answered = books.read(({ db }) => callAnswered(db, session, callId));
  if (answered === undefined || answered.fault_wording !== null) return;
  const row = query.updateTable('tool_calls').where('key', '=', answered.key);
  if (answered.ended_at !== null) await books.write(({ db }) => db.run(row.set({ ended_at: null })));
  const fault = await catchUpFor(workshop, books, [JSON.parse(answered.reach) as Reach]);
  await books.write((call) => {
    endCall(call, answered.key, fault);
    call.db.run(row.set({ heard: 1 }));
  });
}

/** Records what the open calls of a work have changed so far, and leaves them open. */
export async function catchUpWithWork(
  workshop: Workshop,
  books: Books,
  work: string,
): Promise<Message | undefined> {
  const open = books.read(({ db }) => openCalls(db)).filter((call) => call.work === work);
  return catchUpFor(
    workshop,
    books,
    open.map(({ reach }) => reach),
  );
}
