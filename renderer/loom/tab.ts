import { createObservable } from '#renderer/transport/observable.ts';

export const loomTabs = ['cards', 'harvested'] as const;

/** Outside the screen, because a harvest that ends on any other leads to its rules. */
export const loomTab = createObservable<(typeof loomTabs)[number]>('cards');
