import { Occasion } from '#core/kernel/dispatch/occasion.ts';

/** A work's code has landed, by itself or with its plan. */
export const workLanded = new Occasion<string>();
