import { launchesOn } from '#core/hosts/launches/launches.ts';
import { enqueue, type JobKind, type JobTools } from '#core/kernel/background/jobs.ts';
import type { Call, Reaction } from '#core/kernel/dispatch/call.ts';
import { workReturning } from '#core/queue/work/occasions.ts';
import { CannotWrite } from '#db/group-commit.ts';
import { query } from '#db/query.ts';
import { causeOf, toFailure } from '#shared/errors.ts';
import { quoted } from '#shared/messages/say.ts';
import { second, minute } from '#shared/time.ts';
import { halt, liveAutopilots, requireAutopilot, setStatus, type AutopilotRow } from './autopilots.ts';
import { Steering, type Crew } from './steering.ts';
import { Vigil } from './vigil.ts';

const shortestGap = 100;

export interface Pilot {
  job: JobKind<string>;
  reaction: Reaction;
}

export function pilot(crew: Crew): Pilot {
  async function fly(id: string, books: JobTools): Promise<void> {
    const vigil = new Vigil();
    try {
      for (;;) {
        const begun = performance.now();
        // Whatever happens from here on is looked at next time, also if it happens before the pause.
        const news = books
          .pause(5 * second, ['launches', 'cards', 'landings', 'budgets', 'claims'])
          .catch(() => {});
        const { status, ended_at } = await steerOnce(id, books);
        if (ended_at !== null) return crew.launcher.conditions.loans.end(id);
        vigil.keep(status === 'running');
        await books.pause(Math.max(shortestGap, 5 * (performance.now() - begun)));
        await news;
      }
    } finally {
      vigil.keep(false);
    }
  }

  function steerOnce(id: string, books: JobTools): Promise<AutopilotRow> {
    const act = (step: (call: Call, run: AutopilotRow) => void): Promise<AutopilotRow> =>
      books.write((call) => {
        const run = requireAutopilot(call.db, id);
        if (run.ended_at === null) step(call, run);
        return requireAutopilot(call.db, id);
      });
    return act((call, run) => new Steering(call, run, crew).steer()).catch((thrown: unknown) => {
      if (toFailure(thrown).code === 'unreachable') throw thrown;
      // On a full disk it cannot even say so, and goes on when there is room.
      return thrown instanceof CannotWrite
        ? books.read(({ db }) => requireAutopilot(db, id))
        : act((call, run) => halt(call, run, quoted(causeOf(thrown))));
    });
  }

  const job = { name: 'autopilot', atOnce: 32, run: fly, recover: fly };
  // A part that the owner sends back in the morning joins the plan's branch again when it is done.
  const reaction = workReturning.on((call, work) => {
    const id = launchesOn(call.db, work)[0]?.autopilot;
    const run = id ? requireAutopilot(call.db, id) : undefined;
    if (run?.status !== 'finished' || call.db.get(liveAutopilots.where('work', '=', run.work))) return;
    // The hours since it finished were no part of its time.
    const minutes = run.minutes && run.minutes + Math.round((call.now - (run.ended_at ?? call.now)) / minute);
    call.db.run(query.updateTable('autopilots').set({ minutes }).where('id', '=', run.id));
    setStatus(call, run, 'running');
    enqueue(call, job, run.id);
  });
  return { job, reaction };
}
