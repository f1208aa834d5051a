import { join } from 'node:path';

/** The command and the exported client are each built into one folder of dist/. */
export const packageFolder = join(__dirname, '..', '..');
export const commandFile = join(packageFolder, 'dist', 'cli', 'telar.cjs');
