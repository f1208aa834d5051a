import { readFileSync } from 'node:fs';
import { day, second } from '#shared/time.ts';

export interface Clock {
  now(): number;
  /** The time since the last asking that the core did not live through: sleep, a stall or a clock change. */
  takePause(): number;
}

export const heartbeat = second / 2;

/** Must be asked for its pause at least every heartbeat, so that a much longer gap can only be a pause. */
export function systemClock(): Clock {
  let lastAsked = Date.now();
  return {
    now: Date.now,
    takePause() {
      const gap = Date.now() - lastAsked;
      lastAsked += gap;
      return gap < 0 || gap > 3 * heartbeat ? gap : 0;
    },
  };
}

/** The demo plays its past on this. `calendar` is a file that says how many days ago it is. */
export function clockSetBack(calendar: string): Clock {
  return { now: () => Date.now() - Number(readFileSync(calendar, 'utf8')) * day, takePause: () => 0 };
}
