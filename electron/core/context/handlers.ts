import type { Handlers } from '#core/dispatch/call.ts';
import { requireNode } from '#core/nodes/rows.ts';
import type { contextOperations } from '#shared/operations/context.ts';
import { findBlockerCommits } from './blocker-commits.ts';
import { deliverPack } from './pack.ts';

export const contextHandlers: Handlers<typeof contextOperations> = {
  'context.get': {
    async prepare(stage, { id, ...options }) {
      const commits = await findBlockerCommits(stage, id);
      return (call) => deliverPack(call, requireNode(call.db, id, 'work'), options, commits);
    },
  },
};
