import Database from 'better-sqlite3';
import { join } from 'node:path';
import type { TestMachine } from './command.ts';

/** Writes to the machine's database behind its core: what time, or a tamperer, would have done. */
export function alterStored({ home }: TestMachine, statements: string) {
  const database = new Database(join(home, 'loom.db'));
  database.exec(statements);
  database.close();
}
