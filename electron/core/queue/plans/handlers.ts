import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { planOperations } from '#shared/operations/queue/plans.ts';
import { approvePlan, presentPlan } from './plans.ts';

export const planHandlers: Handlers<typeof planOperations> = {
  'plan.get': ({ db }, { id }) => presentPlan(db, requireNode(db, id, 'work').id),

  'plan.approve'(call, { id, shown }) {
    approvePlan(call, requireNode(call.db, id, 'work').id, shown);
    return presentPlan(call.db, id);
  },
};
