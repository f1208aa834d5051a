import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { isUndecided } from '#shared/findings.ts';
import type { Choice } from '#shared/operations/upkeep/clean-up.ts';
import { asFound, findingsOn, requireFinding, updateFinding, type FindingRow } from './findings.ts';
import { chosenFix, perform } from './fixes.ts';
import { inspect } from './inspect.ts';
import { successorOf } from './references.ts';
import type { FixStep } from './steps.ts';
import { isLive, stampOf } from './trouble.ts';
import { undoSteps } from './undo.ts';

/** Applies a fix, or throws why it does not fit. */
export function applyFix(call: Call, finding: FindingRow, choice: Choice): FindingRow {
  expectUnchanged(call, finding);
  const steps = withinRun(call, finding, (watched) => perform(watched, finding, choice));
  const fix = chosenFix(finding, choice);
  const applied = { state: 'applied', fix, steps: JSON.stringify(steps), skipped: null } as const;
  return updateFinding(call, finding.id, { ...applied, decided_at: call.now });
}

/** In a list of fixes, one that does not fit is passed over and the rest go on. */
export function applyOrSkip(call: Call, id: string, choice: Choice): FindingRow {
  const finding = requireFinding(call.db, id);
  if (!isUndecided(finding)) return finding;
  try {
    return call.db.savepoint(() => applyFix(call, finding, choice));
  } catch (thrown) {
    if (!(thrown instanceof TelarError)) throw thrown;
    return updateFinding(call, id, { state: 'skipped', skipped: thrown.message, decided_at: call.now });
  }
}

export function keep(call: Call, id: string): FindingRow {
  const finding = requireFinding(call.db, id);
  if (!isUndecided(finding)) return finding;
  return updateFinding(call, id, { state: 'kept', skipped: null, decided_at: call.now });
}

export function undo(call: Call, finding: FindingRow): FindingRow {
  const { id, state, fix } = finding;
  if (state !== 'applied' && state !== 'kept') {
    throw new TelarError('conflict', `${id} is ${state}, so there is nothing to undo.`);
  }
  const run = call.db.get(
    query.selectFrom('collections').select(['work', 'follow_up']).where('id', '=', finding.run),
  );
  if (fix === 'delegate' && run?.follow_up) {
    throw new TelarError(
      'conflict',
      `${id} is part of ${run.follow_up} now.`,
      `telar node get ${run.follow_up}`,
    );
  }
  withinRun(call, finding, (watched) => undoSteps(watched, stepsOf(finding)));
  if (run?.work) appendTelarLine(call, run.work, 'action', `${id}, on ${finding.node}, was undone.`);
  return updateFinding(call, id, { state: 'open', fix: null, steps: null, decided_at: null });
}

export function stepsOf({ steps }: FindingRow): FixStep[] {
  return JSON.parse(steps ?? '[]') as FixStep[];
}

export function expectUnchanged(call: ReadCall, finding: FindingRow): void {
  const { node, nodeStamp, other, otherStamp } = asFound(finding);
  const again = 'Scan again, which keeps what you have decided: telar gc start --owner';
  for (const [id, stamp] of [
    [node, nodeStamp],
    [other, otherStamp],
  ]) {
    if (id === undefined || stampOf(call.db, requireNode(call.db, id)) === stamp) continue;
    throw new TelarError('conflict', `${id} changed after the scan.`, again);
  }
  if (!stillHolds(call, finding))
    throw new TelarError('conflict', `This no longer holds for ${node}.`, again);
}

function stillHolds(call: ReadCall, { kind, cause, node, other }: FindingRow): boolean {
  if (other !== null) {
    return [node, other].every(
      (id) => requireNode(call.db, id).status !== 'retired' && successorOf(call.db, id) === id,
    );
  }
  const subject = requireNode(call.db, node);
  return kind === 'proposal'
    ? isLive(subject)
    : inspect(call, subject).some((trouble) => trouble.cause === cause);
}

/**
 * What the clean-up itself changes is no change behind the owner's back. The other findings on those nodes stay
 * current, unless they were not before, and those that are left with nothing to do are resolved.
 */
function withinRun<Result>(call: Call, finding: FindingRow, change: (watched: Call) => Result): Result {
  const { db } = call;
  const subjects = finding.other === null ? [finding.node] : [finding.node, finding.other];
  const stamps = subjects.map((id) => [id, stampOf(db, requireNode(db, id))] as const);
  const touched = new Set(subjects);
  const changed = (...ids: string[]): void => {
    for (const id of ids) touched.add(id);
    call.changed(...ids);
  };
  const result = change({ ...call, changed });

  for (const [id, before] of stamps) {
    const stamp = stampOf(db, requireNode(db, id));
    const findings = query.updateTable('findings');
    db.run(findings.set({ node_stamp: stamp }).where('node', '=', id).where('node_stamp', '=', before));
    db.run(findings.set({ other_stamp: stamp }).where('other', '=', id).where('other_stamp', '=', before));
  }
  for (const neighbour of [...touched].flatMap((id) => findingsOn(db, id))) {
    const { id, run, state } = neighbour;
    if (id === finding.id || run !== finding.run || (state !== 'open' && state !== 'resolved')) continue;
    const settled = stillHolds(call, neighbour) ? 'open' : 'resolved';
    if (settled !== state) updateFinding(call, id, { state: settled });
  }
  return result;
}
