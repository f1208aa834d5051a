import { harmOf, type Harm } from '#core/code/losses/losses.ts';
import { treeOf } from '#core/code/trees/tree.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Place, Stage } from '#core/kernel/dispatch/call.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import type { ShellPlace, SimpleCommand } from '#shared/commands/reading.ts';
import { reachedBy } from './reached.ts';

/** What the caller's command would discard. The guard refuses by this, and a request for approval shows it. */
export function harmBy(
  stage: Stage,
  workshop: Workshop,
  place: Place,
  steps: SimpleCommand[],
  shell: ShellPlace,
): Promise<Harm> {
  const session = stage.actor.name;
  const work = stage.read(({ db }) => leaseOfSession(db, session))?.work;
  const line = { steps, reachedBy: (step: SimpleCommand) => reachedBy(step, shell).steps };
  return harmOf(workshop, stage, treeOf(place), line, { session, work });
}
