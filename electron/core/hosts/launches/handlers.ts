import { halt, liveAutopilots } from '#core/hosts/autopilot/autopilots.ts';
import { setUpCommands } from '#core/hosts/worktrees/set-up.ts';
import { groundOf, nameWorktree, worktreesFolder } from '#core/hosts/worktrees/worktrees.ts';
import { chosenProject, requireProject } from '#core/identity/projects/locate.ts';
import type { Call, Handlers, ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { expectReady } from '#core/queue/claims/claim.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { tell } from '#core/queue/inbox/messages.ts';
import { isDraft } from '#core/queue/plans/plans.ts';
import { rejectWork } from '#core/queue/work/acceptance.ts';
import { reopenWork } from '#core/queue/work/closing.ts';
import { dropHold, putOnHold } from '#core/queue/work/holds.ts';
import { settle } from '#core/queue/work/readiness.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { TelarError } from '#shared/errors.ts';
import { launchHosts } from '#shared/hosts.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { launchOperations } from '#shared/operations/hosts/launches.ts';
import { second } from '#shared/time.ts';
import type { LaunchRole } from '#shared/vocabulary.ts';
import { findHost } from './environment.ts';
import type { Launcher } from './launcher.ts';
import {
  askToStop,
  isLaunchedOn,
  launches,
  liveLaunch,
  liveLaunches,
  presentLaunch,
  requireLaunch,
  updateLaunch,
  type LaunchRow,
} from './launches.ts';
import { addEntry, fitForKeeping, kept, listTranscript } from './transcript.ts';

/** Work of every project is done in the one that is named, or that the caller is in. */
export function projectFor(
  { db, place }: ReadCall,
  work: NodeRow | undefined,
  named: string | undefined,
): string {
  const project = work?.project ?? chosenProject(db, place, named);
  if (project === undefined) throw new TelarError('invalid', say('launches.noProject'), 'Add --project ID.');
  return project;
}

function expectLaunchable(call: ReadCall, work: NodeRow, role: LaunchRole): void {
  const { db } = call;
  if (isLaunchedOn(db, work.id))
    throw new TelarError(
      'conflict',
      say('launches.alreadyLaunched', { work: work.id }),
      `telar launch list --work ${work.id}`,
    );
  if (db.all(liveLaunches).length >= limits.liveLaunches)
    throw new TelarError('rate_limited', say('launches.tooMany', { most: limits.liveLaunches }));
  if (role === 'reviewer' && work.status !== 'review')
    throw new TelarError('conflict', say('queue.notInReview', { id: work.id, status: work.status }));
  if (role === 'worker' || (role === 'planner' && !isDraft(db, work.id))) expectReady(call, work);
}

export async function waitUntil(stage: Stage, id: string, holds: (call: ReadCall) => boolean): Promise<void> {
  while (!stage.read(holds) && !stage.signal.aborted) await stage.untilChanged(id, second);
}

export function launchHandlers(launcher: Launcher): Handlers<typeof launchOperations> {
  const { dataFolder, mask } = launcher.conditions;

  /** The words go into the work's log, as whatever they amount to, and reach the agent from there. */
  function writeTo(call: Call, launch: LaunchRow, text: string): void {
    const { db } = call;
    const work = requireNode(db, launch.work);
    const isOver = launch.ended_at !== null;
    if (isOver && isLaunchedOn(db, work.id))
      throw new TelarError('conflict', say('launches.alreadyLaunched', { work: work.id }));
    const sendsBack = launch.role === 'worker' && isOver;
    if (sendsBack && work.status === 'closed') reopenWork(call, work, text);
    else if (sendsBack && work.status === 'review') rejectWork(call, work, text);
    else if (!isDraft(db, work.id) && dropHold(call, work.id))
      appendLine(call, work.id, { kind: 'resumed', text });
    else appendLine(call, work.id, { kind: 'note', text });
    settle(call, [work.id]);
    addEntry(call, launch.id, { kind: 'owner', text: fitForKeeping(text, mask, kept.words) });
    // Only a holder is told of the log.
    if (!isOver && launch.status === 'running' && !leaseOfSession(db, launch.id))
      tell(call, launch.id, { work: work.id, text });
    if (launch.waits_for === 'rate_limit') updateLaunch(call, launch, { wakes_at: call.now });
    if (liveLaunch(db, launch.id)) return;
    expectLaunchable(call, requireNode(db, work.id), launch.role);
    launcher.wake(call, launch);
  }

  return {
    'launch.start': {
      async prepare(stage, { work, host, model = null, prompt = null, role, project: named }) {
        const project = stage.read((call) =>
          requireProject(call.db, projectFor(call, requireNode(call.db, work, 'work'), named)),
        );
        // Where there is no repository to make one in, the launch itself says so.
        const { folder, branch } = await groundOf(project.path).then(
          (ground) => nameWorktree(worktreesFolder(dataFolder), ground, work),
          () => ({ folder: project.path, branch: '' }),
        );
        const id = await stage.write((call) => {
          const node = requireNode(call.db, work);
          expectLaunchable(call, node, role);
          return launcher.begin(call, node, {
            project: project.id,
            role,
            host,
            model,
            autopilot: null,
            text: prompt,
            folder,
            branch,
          });
        });
        await waitUntil(
          stage,
          work,
          ({ db }) => leaseOfSession(db, id) !== undefined || requireLaunch(db, id).status !== 'starting',
        );
        return ({ db }) => presentLaunch(requireLaunch(db, id));
      },
    },

    'launch.get': ({ db }, { id }) => presentLaunch(requireLaunch(db, id)),

    'launch.list'({ db }, { work, live, limit, cursor }) {
      let newest = (live ? liveLaunches : launches).orderBy('key', 'desc').limit(limit + 1);
      if (work !== undefined) newest = newest.where('work', '=', requireNode(db, work, 'work').id);
      if (cursor !== undefined) newest = newest.where('key', '<', readCursor(cursor, 1)[0]);
      return toPage(db.all(newest), limit, ({ key }) => [key], presentLaunch);
    },

    'launch.transcript': ({ db }, input) =>
      listTranscript(db, { ...input, id: requireLaunch(db, input.id).id }),

    'launch.say'(call, { id, text }) {
      writeTo(call, requireLaunch(call.db, id), text);
      return presentLaunch(requireLaunch(call.db, id));
    },

    'launch.stop': {
      async prepare(stage, { id }) {
        await stage.write((call) => {
          const launch = requireLaunch(call.db, id);
          askToStop(call, launch, say('launches.stoppedByOwner'));
          // Or the autopilot would start another at once.
          if (
            launch.ended_at === null &&
            launch.autopilot !== null &&
            !/^(closed|review)$/.test(requireNode(call.db, launch.work).status)
          )
            putOnHold(call, launch.work, {
              needed: say('launches.sayWhenToGoOn'),
              evidence: say('launches.stoppedByOwner'),
              author: telarAuthor,
            });
        });
        await waitUntil(stage, id, ({ db }) => liveLaunch(db, id) === undefined);
        return ({ db }) => presentLaunch(requireLaunch(db, id));
      },
    },

    'launch.halt': {
      async prepare(stage) {
        const stopped = await stage.write((call) => {
          const [live, why] = [call.db.all(liveLaunches), say('launches.stoppedByOwner')];
          for (const launch of live) askToStop(call, launch, why);
          for (const run of call.db.all(liveAutopilots)) halt(call, run, why);
          return live.map(({ id }) => id);
        });
        for (const id of stopped) await waitUntil(stage, id, ({ db }) => liveLaunch(db, id) === undefined);
        return () => ({ stopped });
      },
    },

    'launch.options': {
      async prepare(_stage, { project }) {
        const found = await Promise.all(
          launchHosts.map(async (host) => ((await findHost(host)) ? host : [])),
        );
        return ({ db, place }) => ({
          hosts: found.flat(),
          setUp: setUpCommands.read(db)?.[chosenProject(db, place, project) ?? ''],
        });
      },
    },

    'launch.configure'(call, { setUp: given, project: named }) {
      const [project, setUp] = [projectFor(call, undefined, named), given.trim() || undefined];
      setUpCommands.write(call.db, { ...setUpCommands.read(call.db), [project]: setUp });
      call.changed(project);
      return { setUp };
    },
  };
}
