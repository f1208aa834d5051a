import type { Stage } from '#core/kernel/dispatch/call.ts';
import type { Store } from '#db/store.ts';
import { swapUnder, type Swapped } from '#db/swap.ts';
import { causeOf, TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';

export interface RunningLoom {
  home: string;
  store: Store;
  /** Must not wait for the call that asked, which the core answers before it stops. */
  requestStop(): void;
}

/** Puts a closed draft in the place of the loom that the core serves. An error says if that was done all the same. */
export function replaceRunning(stage: Stage, core: RunningLoom, draft: string, keepAs?: string): Swapped {
  let loss: Said | undefined;
  const swapped = stage.replaceLoom(() =>
    swapUnder(core.store, draft, keepAs, (error) => {
      loss = causeOf(error);
      core.requestStop();
    }),
  );
  if (loss === undefined) return swapped;
  const hint = 'The core stops, and the next call starts another.';
  throw new TelarError('internal', say('backups.notOpened', { loss }), hint);
}
