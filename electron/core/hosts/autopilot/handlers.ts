import { projectFor, waitUntil } from '#core/hosts/launches/handlers.ts';
import { liveLaunches } from '#core/hosts/launches/launches.ts';
import { freeBranch, groundOf } from '#core/hosts/worktrees/worktrees.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import { enqueue } from '#core/kernel/background/jobs.ts';
import type { Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { branchRef, createRef } from '#core/kernel/git/refs.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { ancestorsOf } from '#core/loom/links/graph.ts';
import { partsOf, planOf, unapprovedAmong } from '#core/queue/plans/plans.ts';
import { readSecret } from '#core/vault/secrets/secrets.ts';
import type { Vault } from '#core/vault/secrets/vault.ts';
import { nextId } from '#db/ids.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { autopilotOperations } from '#shared/operations/hosts/autopilot.ts';
import { autopilots, halt, liveAutopilots, presentAutopilot, requireAutopilot } from './autopilots.ts';
import type { Pilot } from './pilot.ts';

function expectRunnable({ db }: ReadCall, work: string): void {
  const parts = partsOf(db, work);
  const approve = `telar plan approve ${work}`;
  if (!planOf(db, work)?.approved)
    throw new TelarError('not_ready', say('autopilot.notApproved', { work }), approve);
  const changed = [...unapprovedAmong(db, work, parts)];
  if (changed.length > 0)
    throw new TelarError('not_ready', say('autopilot.unapproved', { parts: someOf(changed) }), approve);
  const family = new Set([
    work,
    ...ancestorsOf(db, work).map(({ id }) => id),
    ...parts.map(({ node }) => node.id),
  ]);
  const other = db.all(liveAutopilots).find((run) => family.has(run.work));
  if (other)
    throw new TelarError(
      'conflict',
      say('autopilot.alreadyRunning', { id: other.id, work: other.work }),
      `telar autopilot get ${other.id}`,
    );
}

export function autopilotHandlers({ job }: Pilot, vault: Vault): Handlers<typeof autopilotOperations> {
  return {
    'autopilot.start': {
      async prepare(stage, { under: work, secrets = [], project: named, ...chosen }) {
        const { project, values, earlier } = stage.read((call) => {
          const plan = requireNode(call.db, work, 'work');
          expectRunnable(call, work);
          return {
            project: requireProject(call.db, projectFor(call, plan, named)),
            values: Object.fromEntries(
              secrets.map((name) => [name, readSecret(call.db, vault.unlocked(call), name)]),
            ),
            earlier: planOf(call.db, work)?.branch,
          };
        });
        const ground = await groundOf(project.path);
        const { repository, refs, base } = ground;
        const commitOf = (branch: string): string | undefined =>
          refs.find(({ name }) => name === branchRef(branch))?.commit;
        // A second run goes on where the first one stopped. If the branch is gone, its parts join a new one.
        const branch =
          earlier && commitOf(earlier)
            ? earlier
            : freeBranch(
                ground,
                `${work.replace('work', 'plan')}${earlier ? `-${Date.now().toString(36)}` : ''}`,
              );
        if (branch !== earlier) await createRef(repository, branchRef(branch), commitOf(base) ?? '');
        return (call) => {
          const { db, now } = call;
          expectRunnable(call, work);
          const id = nextId(db, 'autopilot');
          db.run(query.updateTable('plans').set({ branch, repository }).where('work', '=', work));
          db.run(
            query.insertInto('autopilots').values({
              ...chosen,
              id,
              work,
              project: project.id,
              branch,
              status: 'running',
              secrets: JSON.stringify(secrets),
              started_at: now,
            }),
          );
          vault.loans.grant(id, values);
          enqueue(call, job, id);
          call.changed(id, work);
          return presentAutopilot(db, requireAutopilot(db, id));
        };
      },
    },

    'autopilot.get': ({ db }, { id }) => presentAutopilot(db, requireAutopilot(db, id)),

    'autopilot.list'({ db }, { under, limit, cursor }) {
      let newest = autopilots.orderBy('key', 'desc').limit(limit + 1);
      if (under !== undefined) newest = newest.where('work', '=', requireNode(db, under, 'work').id);
      if (cursor !== undefined) newest = newest.where('key', '<', readCursor(cursor, 1)[0]);
      return toPage(
        db.all(newest),
        limit,
        ({ key }) => [key],
        (run) => presentAutopilot(db, run),
      );
    },

    'autopilot.stop': {
      async prepare(stage, { id }) {
        await stage.write((call) => {
          const run = requireAutopilot(call.db, id);
          if (run.ended_at === null) halt(call, run, say('launches.stoppedByOwner'));
        });
        await waitUntil(
          stage,
          id,
          ({ db }) =>
            db.get(liveLaunches.where('autopilot', '=', id).where('stop_wording', 'is not', null)) ===
            undefined,
        );
        return ({ db }) => presentAutopilot(db, requireAutopilot(db, id));
      },
    },
  };
}
