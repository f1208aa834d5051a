import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { briefingOperations } from '#shared/operations/queue/briefing.ts';
import { deliverBriefing } from './briefing.ts';
import { findCodePlaces } from './code-places.ts';

export const briefingHandlers = (workshop: Workshop): Handlers<typeof briefingOperations> => ({
  'context.get': {
    async prepare(stage, { id, ...options }) {
      const places = await findCodePlaces(workshop, stage, id);
      return (call) => deliverBriefing(call, requireNode(call.db, id, 'work'), options, places);
    },
  },
});
