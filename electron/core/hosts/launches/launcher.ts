import { worktreeOf, type WorktreeRow } from '#core/hosts/worktrees/worktrees.ts';
import { ensureSession, findSession } from '#core/identity/sessions/sessions.ts';
import { enqueue, type JobKind } from '#core/kernel/background/jobs.ts';
import { OneAtATime } from '#core/kernel/background/one-at-a-time.ts';
import type { Call, Reaction } from '#core/kernel/dispatch/call.ts';
import { type NodeRow } from '#core/loom/cards/rows.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { workLanded } from '#core/queue/landing/occasions.ts';
import { workReturning } from '#core/queue/work/occasions.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import { limits } from '#shared/limits.ts';
import { shortened } from '#shared/shortened.ts';
import type { Conditions } from './conditions.ts';
import { conduct } from './conductor.ts';
import { launchesOn, updateLaunch, type LaunchRow } from './launches.ts';

export type NewLaunch = Pick<LaunchRow, 'project' | 'role' | 'host' | 'model' | 'autopilot' | 'text'> &
  Pick<WorktreeRow, 'folder' | 'branch'>;

/** Begins launches and wakes them. Each then has a background job of its own. */
export class Launcher {
  readonly conditions: Conditions;
  readonly job: JobKind<string>;
  /** One may be woken while the job that ended it is still tidying up, and must never have two. */
  readonly #inTurn = new OneAtATime();

  readonly reactions: Reaction[] = [
    // An agent that takes its own work up again needs no waking, and the autopilot sees to what a reviewer rejects.
    workReturning.on((call, work) => {
      const last = launchesOn(call.db, work).find(({ role }) => role === 'worker');
      if (
        call.actor.kind === 'owner' &&
        last?.status === 'finished' &&
        latestLease(call.db, work)?.session === last.id
      )
        this.wake(call, last);
    }),
    workLanded.on((call, work) => this.conditions.tidying.begin(call, work)),
  ];

  constructor(conditions: Conditions) {
    this.conditions = conditions;
    const run: JobKind<string>['run'] = (id, books) =>
      this.#inTurn.of(id, () => conduct(conditions, id, books));
    this.job = { name: 'launch', atOnce: limits.liveLaunches * 2, run, recover: run };
  }

  /** Returns its id. */
  begin(call: Call, work: NodeRow, launch: NewLaunch): string {
    const { db, now } = call;
    let id = nextId(db, 'launch');
    // An agent may have given its session such a name.
    while (findSession(db, id)) id = nextId(db, 'launch');
    const { folder, branch } = worktreeOf(db, work.id) ?? launch;
    db.run(
      query
        .insertInto('launches')
        .values({ ...launch, id, work: work.id, folder, branch, status: 'starting', started_at: now }),
    );
    ensureSession({ ...call, actor: { kind: 'agent', name: id, host: launch.host }, place: { cwd: folder } });
    const request = work.confidential ? work.id : shortened(work.title, 72);
    db.run(
      query
        .updateTable('sessions')
        .set({ role: launch.role, profile: work.profile, first_request: request, last_request: request })
        .where('name', '=', id),
    );
    this.#admit(id, launch.autopilot);
    enqueue(call, this.job, id);
    call.changed(id, work.id);
    return id;
  }

  /** One that has ended goes on with its conversation as soon as its work is ready and there is room. */
  wake(call: Call, launch: LaunchRow, autopilot = launch.autopilot): void {
    updateLaunch(call, launch, {
      status: 'waiting',
      waits_for: 'turn',
      reason_wording: null,
      is_hosts_fault: 0,
      ended_at: null,
      port: null,
      autopilot,
    });
    this.#admit(launch.id, autopilot);
    enqueue(call, this.job, launch.id);
  }

  #admit(id: string, autopilot: string | null): void {
    if (autopilot !== null) this.conditions.loans.admit(autopilot, id);
  }
}
