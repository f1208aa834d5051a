import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { catchUpWithClaim } from '#core/queue/claims/claim-snapshots.ts';
import type { evidenceOperations } from '#shared/operations/queue/evidence.ts';
import { listEvidence } from './evidence.ts';

export function evidenceHandlers(workshop: Workshop): Handlers<typeof evidenceOperations> {
  return {
    'work.evidence': {
      async prepare(stage, input) {
        stage.read(({ db }) => requireNode(db, input.id, 'work'));
        await catchUpWithClaim(workshop, stage, input.id);
        return ({ db }) => listEvidence(db, input);
      },
    },
  };
}
