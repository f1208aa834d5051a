import { setting } from '#db/settings.ts';

/** By project. Only the owner sets one, because it runs unguarded. */
export const setUpCommands = setting<Record<string, string | undefined>>('set-up commands');
