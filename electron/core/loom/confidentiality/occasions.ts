import { Occasion } from '#core/kernel/dispatch/occasion.ts';

/** A session with no clearance is calling, while some card is confidential. */
export const unclearedCalling = new Occasion();
