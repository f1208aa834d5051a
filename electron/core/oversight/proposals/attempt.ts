import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Loosening, WriteEffect } from '#shared/operations/oversight/proposals.ts';
import { looseningsIn } from './loosening.ts';
import { Trace } from './trace.ts';

/** A write that was undone: why, and what it would have done. */
export class Withheld extends Error {
  readonly reasons: Loosening[];
  readonly effect: WriteEffect;

  constructor(reasons: Loosening[], effect: WriteEffect) {
    super('The write would loosen the limits of its agent.');
    this.reasons = reasons;
    this.effect = effect;
  }
}

/** Makes a write, and undoes it if it turns out to loosen a limit in a way that is not `excused`. */
export function attempt<Result>(
  call: Call,
  write: (call: Call) => Result,
  excused: (reason: Loosening) => boolean = () => false,
): { result: Result; trace: Trace } | Withheld {
  const trace = new Trace(call.db);
  // Nobody may hear of a write until it is known to stand.
  const announcements: (() => void)[] = [];
  const watched: Call = {
    ...call,
    witness: trace,
    changed: (...ids) => void announcements.push(() => call.changed(...ids)),
    emit: (event) => void announcements.push(() => call.emit(event)),
    notify: (notice) => void announcements.push(() => call.notify(notice)),
  };
  try {
    const made = call.db.savepoint<{ result: Result; trace: Trace }>(() => {
      const result = write(watched);
      const reasons = looseningsIn(call.db, trace).filter((reason) => !excused(reason));
      if (reasons.length > 0) throw new Withheld(reasons, trace.effect());
      return { result, trace };
    });
    for (const announce of announcements) announce();
    return made;
  } catch (thrown) {
    if (thrown instanceof Withheld) return thrown;
    throw thrown;
  }
}
