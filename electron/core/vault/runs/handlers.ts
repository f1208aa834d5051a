import { prepareEnding } from '#core/code/changes/settle.ts';
import type { Guard } from '#core/guard/check.ts';
import { sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { prepareAccess, resourceCardsOf } from '#core/vault/secrets/access.ts';
import type { Vault } from '#core/vault/secrets/vault.ts';
import { query } from '#db/query.ts';
import { causeOf, RefusedError, TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import type { runOperations } from '#shared/operations/vault/runs.ts';
import { shellWord } from '#shared/shell-words.ts';
import { endHold } from './job-alerts.ts';
import { productionOf, requestApproval } from './job-requests.ts';
import { finishJob, listJobs, reportNotRun, startJob } from './jobs.ts';
import { asRunner, insertRun, renewRun, renewSecondsFor, requireRunning, type RunRow } from './runs.ts';
import { listSteps, logStepBegun, logStepEnded, replayOf } from './steps.ts';

type Begun = Output<'command.begin'>;

export function runHandlers(vault: Vault, guard: Guard): Handlers<typeof runOperations> {
  return {
    'command.begin': {
      async prepare(stage, input) {
        expectCoherent(input);
        const { step, job: title, everySeconds, obstacle } = input;
        const secrets = [...new Set(input.secrets)];
        const command = input.argv.map(shellWord).join(' ');
        const asTyped = ['telar run', ...secrets.map((name) => `--secret ${name}`), '--', command].join(' ');
        const use = { command: asTyped, secrets, unattended: title !== undefined };
        const production = use.unattended ? await productionOf(stage, guard, use) : [];
        // Committed before anything can refuse it, so that a job always leaves a trace.
        const job =
          title === undefined
            ? undefined
            : await stage.write((call) =>
                startJob(call, { title, command, secrets, everySeconds, production, obstacle }),
              );
        if (job instanceof TelarError) throw job;
        try {
          const access = await prepareAccess(stage, guard, vault, use);
          const begun = await stage.write((call): Begun | TelarError => {
            const replay = step === undefined ? undefined : replayOf(call, step, command);
            if (replay) return { replay, renewSeconds: 0, secrets: {}, hosts: [] };
            const granted = access(call);
            return granted instanceof TelarError
              ? granted
              : {
                  secrets: granted,
                  masksOthers: vault.known?.holdsMoreThan(granted),
                  ...begin(call, command, step, job),
                };
          });
          if (begun instanceof TelarError) throw begun;
          return () => begun;
        } catch (thrown) {
          if (job === undefined) throw thrown;
          const asking = { run: job, command: asTyped, production };
          // Failing to ask must not keep the run from being recorded.
          const requests = await requestApproval(stage, guard, asking, thrown).catch(() => []);
          const asked = requests.length > 0 ? say('runs.ownerAsked', { requests }) : undefined;
          await stage.write((call) =>
            reportNotRun(asRunner(call, job), requireRunning(call.db, job.id), asked ?? causeOf(thrown)),
          );
          throw thrown instanceof RefusedError ? refusalOfJob(thrown, asked?.text) : thrown;
        }
      },
    },

    // Staged, so that a heartbeat is bookkeeping and stays out of the journal.
    'command.renew': {
      async prepare(stage, { run }) {
        const lease = await stage.write((call) => renewRun(call, requireRunning(call.db, run)));
        return () => ({ renewSeconds: renewSecondsFor(lease) });
      },
    },

    // Only whole values are reported. To say that output ends as a value starts would spell the value out.
    'command.mask'(_call, { output }) {
      const stretches = vault.known?.inOutput.stretches(output);
      return { found: Array.from(stretches ?? [], ({ name, start, end }) => ({ name, start, end })) };
    },

    'command.end': {
      async prepare(stage, input) {
        const { exitCode, stdout, stderr } = input;
        const outcome = exitCode === undefined ? 'unknown' : exitCode === 0 ? 'passed' : 'failed';
        // Where there is a hook, it tells when the command line around this one ends.
        const isHooked = stage.read((call) => sessionOf(call).hooked === 1);
        const ending = { outcome, output: `${stdout}\n${stderr}`.trim() } as const;
        const endCall = isHooked ? undefined : await prepareEnding(guard.workshop, stage, {}, ending);
        return (call) => {
          endCall?.(call);
          end(call, input);
          return {};
        };
      },
    },

    'step.list': listSteps,
    'job.list': listJobs,

    'job.forget'(call, { id }) {
      endHold(call, id, say('runs.forgotten'));
      if (call.db.run(query.deleteFrom('jobs').where('id', '=', id)) === 0)
        throw new TelarError('not_found', say('runs.noSuchJob', { id }), 'telar job list');
      call.changed(id);
      return {};
    },
  };
}

/** The guard's advice to request an approval is for agents. */
function refusalOfJob(error: RefusedError, asked: string | undefined): RefusedError {
  const [first, ...others] = error.refusal.reasons;
  if (first.code !== 'approval_required') return error;
  const hint = asked ?? 'The owner has been asked already: telar approval list --owner';
  return new RefusedError({ ...error.refusal, reasons: [{ ...first, hint }, ...others] });
}

function expectCoherent({ step, job, everySeconds, obstacle }: ValidInput<'command.begin'>): void {
  if (obstacle !== undefined && job === undefined)
    throw new TelarError('invalid', say('runs.noSandbox', { cause: obstacle }));
  if (everySeconds !== undefined && job === undefined)
    throw new TelarError('invalid', say('runs.everyNeedsWork'), 'telar run --help');
  if (step !== undefined && job !== undefined)
    throw new TelarError('invalid', say('runs.stepWithWork'), 'Use one of the two.');
}

function begin(
  call: Call,
  command: string,
  step: string | undefined,
  job: RunRow | undefined,
): Omit<Begun, 'secrets'> {
  const lease = leaseOfSession(call.db, call.actor.name);
  const renewSeconds = renewSecondsFor(lease);
  if (lease === undefined) return { renewSeconds, hosts: [] };
  const run = job ?? insertRun(call, lease.work, command, { step });
  if (step !== undefined) logStepBegun(call, run);
  call.changed(lease.work);
  const hosts = resourceCardsOf(call.db, lease.work).flatMap((card) => card.hosts ?? []);
  return { run: run.id, renewSeconds, hosts: [...new Set(hosts)] };
}

function end(call: Call, { run: id, exitCode, stdout, stderr }: ValidInput<'command.end'>): void {
  const { key } = requireRunning(call.db, id);
  const run = call.db.returning(
    query
      .updateTable('runs')
      .set({ ended_at: call.now, exit_code: exitCode ?? null, stdout, stderr })
      .where('key', '=', key)
      .returningAll(),
  );
  if (run.job !== null) return finishJob(asRunner(call, run), run);
  if (run.step !== null) logStepEnded(asRunner(call, run), run);
  // A step that never started has no outcome, and its key is free again.
  if (run.step === null || exitCode === undefined)
    call.db.run(query.deleteFrom('runs').where('key', '=', key));
}
