import type { Launcher } from '#core/hosts/launches/launcher.ts';
import {
  launchesOn,
  liveLaunches,
  storedMessage,
  type LaunchRow,
  launches,
} from '#core/hosts/launches/launches.ts';
import { hasRoom } from '#core/hosts/launches/sleeping.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { changeCard } from '#core/loom/cards/cards.ts';
import { appendTelarLine, lastLines } from '#core/loom/cards/log.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { findCollision, footprintOf } from '#core/queue/claims/collisions.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { attemptsOf, conflictOf, failureOf } from '#core/queue/landing/attempts.ts';
import type { Landings } from '#core/queue/landing/landings.ts';
import { isJoined, partsOf, planOf, unapprovedAmong, type Part } from '#core/queue/plans/plans.ts';
import { finishClosing, reopenWork } from '#core/queue/work/closing.ts';
import { holdOn, isReady } from '#core/queue/work/readiness.ts';
import { causeOf, TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { quoted, say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { LaunchRole } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';
import { halt, limitMet, setStatus, type AutopilotRow } from './autopilots.ts';
import { isNoted, noteSetback } from './setbacks.ts';

export interface Crew {
  launcher: Launcher;
  landings: Landings;
}

/**
 * One look at a plan, and whatever follows from it. It remembers nothing: the queue says what is ready, and the rows of
 * launches and landings say what was tried.
 */
export class Steering {
  readonly #call: Call;
  readonly #run: AutopilotRow;
  readonly #crew: Crew;
  readonly #parts: Map<string, Part>;
  readonly #unapproved: Set<string>;
  #isJoining = false;

  constructor(call: Call, run: AutopilotRow, crew: Crew) {
    const parts = partsOf(call.db, run.work);
    this.#call = call;
    this.#run = run;
    this.#crew = crew;
    this.#parts = new Map(parts.map((part) => [part.node.id, part]));
    this.#unapproved = unapprovedAmong(call.db, run.work, parts);
  }

  steer(): void {
    const [call, run] = [this.#call, this.#run];
    const plan = requireNode(call.db, run.work);
    const reason = plan.cancelled
      ? say('launches.cancelled')
      : (this.#hostsFault() ?? (this.#isDone() ? undefined : limitMet(call, run)));
    if (reason) return halt(call, run, reason);
    for (const id of this.#parts.keys()) this.#tend(id);
    if (this.#isDone()) {
      if (plan.status !== 'closed') this.#closeWhole(plan);
      return setStatus(call, run, 'finished');
    }
    const isBusy =
      this.#isJoining ||
      this.#own().some(({ status, waits_for }) => status !== 'waiting' || waits_for === 'rate_limit');
    setStatus(call, run, isBusy ? 'running' : 'waiting', isBusy ? undefined : this.#whatWaits());
  }

  #own(): LaunchRow[] {
    return this.#call.db.all(liveLaunches.where('autopilot', '=', this.#run.id));
  }

  #hostsFault(): Message | undefined {
    const faulty = this.#call.db.get(
      launches.where('autopilot', '=', this.#run.id).where('is_hosts_fault', '=', 1),
    );
    return storedMessage(faulty?.reason_wording ?? null);
  }

  #isIn(id: string): boolean {
    const { db } = this.#call;
    return requireNode(db, id).status === 'closed' && isJoined(db, id, this.#run.branch);
  }

  #isDone(): boolean {
    return this.#own().length === 0 && [...this.#parts.keys()].every((id) => this.#isIn(id));
  }

  #tend(id: string): void {
    const call = this.#call;
    const tried = launchesOn(call.db, id);
    if (tried.some(({ ended_at }) => ended_at === null)) return;
    this.#countSetbacks(id, tried);
    const work = requireNode(call.db, id);
    const children = [...this.#parts.values()].filter(({ parent }) => parent === id);
    if (work.status === 'closed') return this.#join(work);
    if (this.#unapproved.has(id) || holdOn(call.db, id)) return;
    if (work.status === 'review') return this.#launch(work, 'reviewer', undefined);
    if (!isReady(work, call.now) || !this.#hasWhatItBuildsOn(id)) return;
    if (children.length === 0)
      return this.#launch(
        work,
        'worker',
        tried.find(({ role }) => role === 'worker'),
      );
    if (children.every(({ node }) => this.#isIn(node.id))) this.#closeWhole(work);
  }

  #countSetbacks(work: string, [last]: LaunchRow[]): void {
    const call = this.#call;
    if (last?.autopilot !== this.#run.id) return;
    const source = `${last.id} ${last.ended_at}`;
    const [rejection] =
      last.role === 'reviewer' && requireNode(call.db, work).status === 'pending'
        ? lastLines(call.db, work, 'rejected', 1)
        : [];
    const evidence = last.status === 'failed' ? storedMessage(last.reason_wording) : rejection?.text;
    if (evidence && requireNode(call.db, work).status !== 'closed')
      noteSetback(call, { source, work, kind: 'failure' }, evidence);
  }

  /** A blocker is closed a moment before its code is on the branch that this would start from. */
  #hasWhatItBuildsOn(id: string): boolean {
    const part = this.#parts.get(id);
    return (
      part === undefined ||
      (part.after.every((blocker) => !this.#parts.has(blocker) || this.#isIn(blocker)) &&
        this.#hasWhatItBuildsOn(part.parent))
    );
  }

  #launch(work: NodeRow, role: LaunchRole, earlier: LaunchRow | undefined): void {
    const [call, { id, project, host, model }] = [this.#call, this.#run];
    const { db } = call;
    // Whether two parts overlap is known only from their claims, so each must have claimed before the next starts.
    const isClaiming = this.#own().some(
      (each) =>
        each.role === 'worker' &&
        (each.status === 'starting' || each.waits_for === 'turn') &&
        !leaseOfSession(db, each.id),
    );
    if (isClaiming || !hasRoom(db, id) || db.all(liveLaunches).length >= limits.liveLaunches) return;
    if (role === 'worker' && findCollision(db, footprintOf(db, { work: work.id, project }))) return;
    const { launcher } = this.#crew;
    // After a failure, a new conversation has the better chance.
    if (earlier?.conversation && earlier.host === host && earlier.status !== 'failed')
      return launcher.wake(call, earlier, id);
    launcher.begin(call, work, {
      project,
      role,
      host,
      model,
      autopilot: id,
      text: null,
      folder: '',
      branch: '',
    });
  }

  #join(work: NodeRow): void {
    const [call, run] = [this.#call, this.#run];
    if (isJoined(call.db, work.id, run.branch)) return;
    const [last] = attemptsOf(call.db, work.id);
    const failure = last?.kind === 'join' && !isNoted(call.db, last.id) ? failureOf(last) : undefined;
    this.#isJoining = true;
    if (last?.status === 'running') return;
    // A kill, or a branch that moved, says nothing of the part.
    if (last && failure && !/^landing\.(cutShort|moved|changed)$/.test(failure.wording?.key ?? '')) {
      const cause = quoted(causeOf(TelarError.from(failure)));
      reopenWork(call, work, say('autopilot.didNotJoin', { branch: run.branch, cause }));
      return noteSetback(
        call,
        { source: last.id, work: work.id, kind: conflictOf(last) ? 'conflict' : 'failure' },
        cause,
      );
    }
    this.#crew.landings.begin(
      call,
      { kind: 'join', work: work.id, into: run.branch },
      planOf(call.db, run.work)?.repository ?? undefined,
    );
  }

  /** A parent has no work of its own. */
  #closeWhole(work: NodeRow): void {
    const call = this.#call;
    const result = say('autopilot.allJoined', { branch: this.#run.branch });
    changeCard(call, work, { result: result.text });
    appendTelarLine(call, work.id, 'closed', result);
    finishClosing(call, work.id);
  }

  #whatWaits(): Message {
    const { db } = this.#call;
    const left = [...this.#parts.keys()].filter((id) => !this.#isIn(id));
    const unapproved = left.filter((id) => this.#unapproved.has(id));
    const asking = new Set(this.#own().map(({ work }) => work));
    const yours = [this.#run.work, ...left].filter((id) => asking.has(id) || holdOn(db, id));
    if (yours.length > 0) return say('autopilot.waitsForYou', { parts: someOf(yours) });
    return unapproved.length > 0
      ? say('autopilot.unapproved', { parts: someOf(unapproved) })
      : say('autopilot.notReady', { parts: someOf(left) });
  }
}
