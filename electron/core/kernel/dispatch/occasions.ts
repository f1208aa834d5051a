import type { WaitingEvent } from '#shared/events.ts';
import { Occasion } from './occasion.ts';

/** Something has begun to wait for the owner, in whichever room. */
export const ownerNeeded = new Occasion<WaitingEvent>();
