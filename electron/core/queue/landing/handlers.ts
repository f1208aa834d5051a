import type { Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { ownersEnvironment } from '#core/kernel/programs/owners-environment.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Landing, landingOperations } from '#shared/operations/queue/landing.ts';
import { minute } from '#shared/time.ts';
import { warned } from '#shared/wording.ts';
import { attemptNamed, attemptsOf, failureOf, presentAttempt } from './attempts.ts';
import { expectSignedIn } from './forge.ts';
import type { Landings } from './landings.ts';
import { nothingToLand, planLanding, type Plan, type Request } from './plan.ts';
import { pullRequestText } from './pull-request-text.ts';
import { cannotLand } from './refusal.ts';
import { branchPushed, checksFor, expectRoom } from './steps.ts';

export function landingHandlers(landings: Landings): Handlers<typeof landingOperations> {
  const { workshop, mask } = landings;

  /** The landing goes on if its caller leaves. */
  async function carryOut(stage: Stage, request: Request, plan: Plan | undefined): Promise<Landing> {
    const id = await stage.write((call) => landings.begin(call, request, plan?.repository));
    for (;;) {
      const attempt = stage.read(({ db }) => attemptNamed(db, id));
      const failure = failureOf(attempt);
      if (failure) throw TelarError.from(failure);
      if (attempt.status === 'done') return presentAttempt(attempt);
      if (stage.signal.aborted) throw new TelarError('unreachable', say('kernel.stopping'));
      await stage.untilChanged(request.work, minute);
    }
  }

  return {
    'work.land': {
      async prepare(stage, { id: work, dryRun, ...chosen }) {
        const request = { kind: 'land', work, ...chosen } as const;
        const plan = await planLanding(workshop, stage, request);
        const hasChanges = plan !== undefined && plan.differences.length > 0;
        const checks = hasChanges ? stage.read((call) => checksFor(call, plan)) : undefined;
        const preview = { ...plan?.preview, checks: checks?.commands };
        if (dryRun) {
          if (hasChanges) await expectRoom(landings, plan);
          const warnings = hasChanges
            ? [...plan.warnings, ...(checks?.warnings ?? [])]
            : [nothingToLand(work, plan)];
          return () => ({ ...preview, ...warned(warnings) });
        }
        const { commit, warnings, warningsWording } = await carryOut(stage, request, plan);
        return () => ({ commit, ...preview, warnings, warningsWording });
      },
    },

    'work.publish': {
      async prepare(stage, { id: work, dryRun, ...chosen }) {
        const request = { kind: 'publish', work, ...chosen } as const;
        const plan = await planLanding(workshop, stage, request);
        if (plan === undefined || plan.differences.length === 0) throw cannotLand(nothingToLand(work, plan));
        const { title, body } = stage.read((call) => pullRequestText(call, work));
        const preview = {
          ...plan.preview,
          remote: plan.target.remote ?? '',
          branch: branchPushed(plan),
          title: mask(title),
          body: mask(body),
        };
        if (dryRun) {
          await expectSignedIn(plan.repository, { env: await ownersEnvironment(), signal: stage.signal });
          return () => ({ ...preview, ...warned(plan.warnings) });
        }
        const { url, warnings, warningsWording } = await carryOut(stage, request, plan);
        return () => ({ url, ...preview, warnings, warningsWording });
      },
    },

    'landing.get'({ db }, { id }) {
      const [last] = attemptsOf(db, requireNode(db, id, 'work').id);
      return { landing: last && presentAttempt(last) };
    },

    'landing.stop'(call, { id }) {
      landings.stop(call, requireNode(call.db, id, 'work').id);
      return {};
    },
  };
}
