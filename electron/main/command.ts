import { join } from 'node:path';

/** The `telar` command, which the app's own binary runs as Node would. */
export const commandFile = join(import.meta.dirname, '..', 'cli', 'telar.cjs');
