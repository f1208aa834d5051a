import { initial } from './001-initial.ts';
import { second } from './002/index.ts';

/** The database's `user_version` is the number of these that it has had. A released one never changes. */
export const migrations: readonly string[] = [initial, second];
