import { createStore } from '#renderer/transport/store.ts';

export const loomTabs = ['cards', 'harvested'] as const;

/** Outside the screen, because a harvest that ends on any other leads to its rules. */
export const loomTab = createStore<(typeof loomTabs)[number]>('cards');
