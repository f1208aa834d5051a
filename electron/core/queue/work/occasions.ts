import { Occasion } from '#core/kernel/dispatch/occasion.ts';

/** A work was accepted or rejected, or one of its checks ran. */
export const workJudged = new Occasion<{ work: string; kind: 'acceptance' | 'check'; passed: boolean }>();
