import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { contextOperations } from '#shared/operations/queue/briefing.ts';
import { findBlockerCommits } from './blocker-commits.ts';
import { deliverPack } from './briefing.ts';

export const contextHandlers: Handlers<typeof contextOperations> = {
  'context.get': {
    async prepare(stage, { id, ...options }) {
      const commits = await findBlockerCommits(stage, id);
      return (call) => deliverPack(call, requireNode(call.db, id, 'work'), options, commits);
    },
  },
};
