import { Occasion } from '#core/kernel/dispatch/occasion.ts';

export const snapshotTaken = new Occasion();
