import { lastKeyOf } from '#core/code/changes/changes.ts';
import { sidesOf } from '#core/code/changes/file-sides.ts';
import { listFiles, sumOfWork, type WorkSum } from '#core/code/changes/work-changes.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, toSummary } from '#core/loom/cards/rows.ts';
import { proofsOf } from '#core/queue/evidence/evidence.ts';
import { planJoined } from '#core/queue/plans/plans.ts';
import type { reviewOperations } from '#shared/operations/queue/review.ts';
import { iso } from '#shared/time.ts';
import { makeRule } from './comment-rule.ts';
import { addComment, commentsOn, presentComment, removeComment, requireComment } from './comments.ts';
import { concernsOf } from './concerns/concerns.ts';
import { markRead, readFilesOf } from './reading.ts';
import { reviewOf, settleReview } from './reviews.ts';
import { isWaiting, landedUnread, listWaiting, refreshReview, refreshWaiting } from './waiting.ts';

export function reviewHandlers(workshop: Workshop, mask: Mask): Handlers<typeof reviewOperations> {
  function sumOf(stage: Stage, id: string, after?: number): Promise<WorkSum> {
    stage.read(({ db }) => requireNode(db, id, 'work'));
    return sumOfWork(workshop, stage, id, after);
  }

  return {
    'review.list': {
      async prepare(stage, input) {
        const project = stage.read(({ db, place }) => chosenProject(db, place, input.project));
        await refreshWaiting(workshop, stage, project);
        return ({ db }) => listWaiting(db, project, input);
      },
    },

    'review.get': {
      async prepare(stage, { id }) {
        const sum = await sumOf(stage, id);
        const { upTo, ...known } = stage.read(({ db }) => ({
          upTo: lastKeyOf(db, id),
          proofs: proofsOf(db, id),
          declared: cardOf(db, requireNode(db, id)).paths ?? [],
        }));
        const concerns = await workshop.withStore(async (store) =>
          concernsOf(store, mask, { ...known, sums: sum.files, files: await listFiles(store, sum) }),
        );
        return ({ db }) => {
          const review = reviewOf(db, id);
          return {
            waiting: isWaiting(db, id),
            round: review?.round ?? 1,
            finishedAt: review && iso(review.finished_at),
            plan: planJoined(db, id),
            seenUpTo: review?.seen_up_to ?? undefined,
            upTo,
            concerns,
            proofs: known.proofs.map(({ command }) => command),
            read: readFilesOf(db, id),
            comments: commentsOn(db, id),
          };
        };
      },
    },

    'review.code': {
      async prepare(stage, input) {
        const sum = await sumOf(stage, input.id);
        const upTo = Math.min(
          input.upTo ?? Infinity,
          stage.read(({ db }) => lastKeyOf(db, input.id)),
        );
        const files = await workshop.withStore((store) => listFiles(store, sum));
        const isAllRead = await stage.write((call) => {
          markRead(call, files, { ...input, upTo });
          return readFilesOf(call.db, input.id).length >= files.length;
        });
        if (isAllRead) await refreshReview(workshop, stage, input.id);
        return ({ db }) => ({ read: readFilesOf(db, input.id) });
      },
    },

    'review.comment': {
      async prepare(stage, input) {
        const { files } = await sumOf(stage, input.id, input.after);
        const sides = await workshop.withStore((store) => sidesOf(store, files, input.path, mask));
        return (call) => presentComment(addComment(call, sides, input), false);
      },
    },

    'review.uncomment'(call, { id }) {
      removeComment(call, requireComment(call.db, id));
      return {};
    },

    'review.rule': (call, input) => ({ rule: toSummary(makeRule(call, input)) }),

    'review.skip'(call, { ids, project }) {
      const { db, place } = call;
      const chosen =
        ids?.map((id) => requireNode(db, id, 'work').id) ??
        landedUnread(db, chosenProject(db, place, project));
      const skipped = [...new Set(chosen)].filter((id) => isWaiting(db, id));
      for (const id of skipped) settleReview(call, id);
      call.changed(...skipped);
      return { skipped: skipped.length };
    },
  };
}
