import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { sourcesOf } from '#core/loom/links/graph.ts';
import { query } from '#db/query.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { isUndecided } from '#shared/findings.ts';
import { say } from '#shared/messages/say.ts';
import { wordingColumn } from '#shared/messages/stored.ts';
import type { Choice } from '#shared/operations/upkeep/clean-up.ts';
import { areApartOnPurpose } from './duplicates.ts';
import {
  allFindings,
  asFound,
  findingsOn,
  requireFinding,
  updateFinding,
  type FindingRow,
} from './findings.ts';
import { chosenFix, perform } from './fixes.ts';
import { inspect } from './inspect.ts';
import { successorOf } from './references.ts';
import type { FixStep } from './steps.ts';
import { isLive, stampOf } from './trouble.ts';
import { undoSteps } from './undo.ts';
import { isUrgent } from './urgency.ts';

/** Applies a fix, or throws why it does not fit. */
export function applyFix(call: Call, finding: FindingRow, choice: Choice): FindingRow {
  expectUnchanged(call, finding);
  const steps = withinRun(call, finding, (watched) => perform(watched, finding, choice));
  const fix = chosenFix(finding, choice);
  const applied = {
    state: 'applied',
    fix,
    steps: JSON.stringify(steps),
    skipped: null,
    skipped_wording: null,
  } as const;
  return updateFinding(call, finding.id, { ...applied, decided_at: nextMoment(call) });
}

/** No two decisions share a moment, even in one transaction, because undoing depends on their order. */
function nextMoment({ db, now }: Call): number {
  const decided = allFindings.where('decided_at', 'is not', null).orderBy('decided_at', 'desc');
  return Math.max(now, (db.get(decided)?.decided_at ?? 0) + 1);
}

/** In a list of fixes, one that does not fit is passed over and the rest go on. */
export function applyOrSkip(call: Call, id: string, choice: Choice, inBulk: boolean): FindingRow {
  const finding = requireFinding(call.db, id);
  if (!isUndecided(finding)) return finding;
  try {
    if (inBulk) expectRoutine(call, finding, choice);
    return call.db.savepoint(() => applyFix(call, finding, choice));
  } catch (thrown) {
    if (!(thrown instanceof TelarError)) throw thrown;
    return updateFinding(call, id, {
      state: 'skipped',
      skipped: thrown.message,
      skipped_wording: wordingColumn(causeOf(thrown)),
      decided_at: call.now,
    });
  }
}

function expectRoutine({ db }: ReadCall, finding: FindingRow, choice: Choice): void {
  const fix = chosenFix(finding, choice);
  const putsAway = fix === 'cancel' || fix === 'postpone';
  if (finding.cause === 'urgent' || (putsAway && isUrgent(db, requireNode(db, finding.node))))
    throw new TelarError('conflict', say('cleanUp.urgent', { node: finding.node }));
}

export function keep(call: Call, id: string): FindingRow {
  const finding = requireFinding(call.db, id);
  if (!isUndecided(finding)) return finding;
  return updateFinding(call, id, {
    state: 'kept',
    skipped: null,
    skipped_wording: null,
    decided_at: call.now,
  });
}

export function undo(call: Call, finding: FindingRow): FindingRow {
  const { id, state, fix } = finding;
  if (state !== 'applied' && state !== 'kept') {
    throw new TelarError('conflict', say('cleanUp.nothingToUndo', { id, state }));
  }
  const run = call.db.get(
    query.selectFrom('collections').select(['work', 'follow_up']).where('id', '=', finding.run),
  );
  if (fix === 'delegate' && run?.follow_up) {
    throw new TelarError(
      'conflict',
      say('cleanUp.delegated', { id, followUp: run.follow_up }),
      `telar node get ${run.follow_up}`,
    );
  }
  expectNothingBuiltOn(call, finding);
  withinRun(call, finding, (watched) => undoSteps(watched, stepsOf(finding)));
  if (run?.work) appendTelarLine(call, run.work, 'action', say('cleanUp.undone', { id, node: finding.node }));
  return updateFinding(call, id, { state: 'open', fix: null, steps: null, decided_at: null });
}

/** A later merge copies links, or counts on those that it finds. Undoing under it would leave them astray. */
function expectNothingBuiltOn({ db }: ReadCall, finding: FindingRow): void {
  const links = stepsOf(finding).flatMap((step) => ('link' in step ? step.link : []));
  const ends = new Set(links.flatMap(({ from, to }) => [from, to]));
  const byTime = (a: FindingRow, b: FindingRow): number =>
    (a.decided_at ?? 0) - (b.decided_at ?? 0) || a.key - b.key;
  const merges = new Map([...ends].flatMap((id) => findingsOn(db, id)).map((each) => [each.id, each]));
  const later = [...merges.values()].filter((each) => each.fix === 'merge' && byTime(each, finding) > 0);
  if (later.length > 0) {
    const order = [...later.sort(byTime).reverse(), finding].map(({ id }) => id);
    throw new TelarError(
      'conflict',
      say('cleanUp.undoOrder', { finding: finding.id, order }),
      `telar gc undo ${order[0]} --owner`,
    );
  }
  for (const { from: kept } of links.filter(({ relation }) => relation === 'replaces')) {
    const successor = db.get(sourcesOf(kept, 'replaces'))?.id;
    if (successor === undefined) continue;
    const message = say('cleanUp.replacedSince', { successor, kept });
    throw new TelarError('conflict', message, `telar link remove ${successor} replaces ${kept} --owner`);
  }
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
    throw new TelarError('conflict', say('cleanUp.changedAfterScan', { id }), again);
  }
  if (!stillHolds(call, finding))
    throw new TelarError('conflict', say('cleanUp.noLongerHolds', { node }), again);
}

function stillHolds(call: ReadCall, { kind, cause, node, other }: FindingRow): boolean {
  if (other !== null) {
    const pair = [requireNode(call.db, node), requireNode(call.db, other)] as const;
    if (cause === 'alike' && areApartOnPurpose(call.db, ...pair)) return false;
    return pair.every(({ id, status }) => status !== 'retired' && successorOf(call.db, id) === id);
  }
  const subject = requireNode(call.db, node);
  // These rest on an agent's word or on a project's files, of which the card says nothing.
  return kind === 'proposal' || kind === 'code'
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
