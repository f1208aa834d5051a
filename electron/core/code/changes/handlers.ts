import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { changeOperations } from '#shared/operations/code/changes.ts';
import { sidesOf } from './file-sides.ts';
import { hearEnd } from './settle.ts';
import { changesOfWork, diffOfWork, sumOfWork } from './work-changes.ts';

/** Blots the secrets that are known out of a text. */
export type Mask = (text: string) => string;

export function changeHandlers(workshop: Workshop, mask: Mask): Handlers<typeof changeOperations> {
  return {
    'work.changes': {
      async prepare(stage, { id }) {
        stage.read(({ db }) => requireNode(db, id, 'work'));
        const changes = await changesOfWork(workshop, stage, id);
        return () => changes;
      },
    },

    'work.diff': {
      async prepare(stage, { id, path }) {
        stage.read(({ db }) => requireNode(db, id, 'work'));
        const patch = mask(await diffOfWork(workshop, stage, id, path));
        return () => ({ patch });
      },
    },

    'work.file': {
      async prepare(stage, { id, path }) {
        stage.read(({ db }) => requireNode(db, id, 'work'));
        const { files } = await sumOfWork(workshop, stage, id);
        const sides = await workshop.withStore((store) => sidesOf(store, files, path, mask));
        return () => sides;
      },
    },

    'guard.done': {
      async prepare(stage, { callId }) {
        await hearEnd(workshop, stage, stage.actor.name, callId);
        return () => ({});
      },
    },
  };
}
