import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { briefingOperations } from '#shared/operations/queue/briefing.ts';
import { findBlockerCommits } from './blocker-commits.ts';
import { deliverBriefing } from './briefing.ts';

export const briefingHandlers: Handlers<typeof briefingOperations> = {
  'context.get': {
    async prepare(stage, { id, ...options }) {
      const commits = await findBlockerCommits(stage, id);
      return (call) => deliverBriefing(call, requireNode(call.db, id, 'work'), options, commits);
    },
  },
};
