import { Occasion } from '#core/kernel/dispatch/occasion.ts';

/** A work was accepted or rejected, or one of its checks ran. */
export const workJudged = new Occasion<{ work: string; kind: 'acceptance' | 'check'; passed: boolean }>();

/** A work was closed with a result, or handed in for acceptance. */
export const workFinished = new Occasion<string>();

/** A finished work is about to be reopened or rejected. */
export const workReturning = new Occasion<string>();
