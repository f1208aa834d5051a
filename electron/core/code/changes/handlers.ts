import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { type Mask } from '#core/kernel/masking/mask-writes.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { changeOperations } from '#shared/operations/code/changes.ts';
import { sidesOf } from './file-sides.ts';
import { maskPatch } from './mask-patch.ts';
import { prepareEnding } from './settle.ts';
import { changesOfWork, diffOfWork, sumOfWork } from './work-changes.ts';

export function changeHandlers(workshop: Workshop, mask: Mask): Handlers<typeof changeOperations> {
  return {
    'work.changes': {
      async prepare(stage, { id, after }) {
        stage.read(({ db }) => requireNode(db, id, 'work'));
        const changes = await changesOfWork(workshop, stage, id, after);
        return () => changes;
      },
    },

    'work.diff': {
      async prepare(stage, { id, ...wanted }) {
        stage.read(({ db }) => requireNode(db, id, 'work'));
        const patch = maskPatch(await diffOfWork(workshop, stage, id, wanted), mask);
        return () => ({ patch });
      },
    },

    'work.file': {
      async prepare(stage, { id, path, after }) {
        stage.read(({ db }) => requireNode(db, id, 'work'));
        const { files } = await sumOfWork(workshop, stage, id, after);
        const sides = await workshop.withStore((store) => sidesOf(store, files, path, mask));
        return () => sides;
      },
    },

    'guard.done': {
      async prepare(stage, { outcome, output, ...sign }) {
        const end = await prepareEnding(workshop, stage, sign, { outcome, output: output && mask(output) });
        return (call) => {
          end(call);
          return {};
        };
      },
    },
  };
}
