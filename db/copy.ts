import type Database from 'better-sqlite3';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { Cause } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

// Reading a whole database would hold up every call, so it is done in a thread.

/** It runs from its source text, so it can use nothing from outside itself. */
type Chore = (connection: Database.Database, argument: string) => void;

async function inThread(...steps: [file: string, chore: Chore, argument?: string][]): Promise<void> {
  const source = `
    const { sqlite, steps } = require('node:worker_threads').workerData;
    const chores = [${steps.map(([, chore]) => chore.toString()).join()}];
    for (const [index, [file, argument]] of steps.entries()) {
      let connection;
      try {
        connection = new (require(sqlite))(file, { readonly: true, fileMustExist: true });
        chores[index](connection, argument);
      } catch (error) {
        // SQLite's own class of error does not survive the way out of the thread.
        throw Object.assign(new Error(error.message), error);
      } finally {
        connection?.close();
      }
    }`;
  const sqlite = createRequire(import.meta.url).resolve('better-sqlite3');
  const workerData = { sqlite, steps: steps.map(([file, , argument]) => [file, argument]) };
  await once(new Worker(source, { eval: true, execArgv: [], workerData }), 'exit');
}

const copyTo: Chore = (connection, to) => void connection.prepare('vacuum into ?').run(to);

const readThrough: Chore = (connection) => {
  const verdict = connection.pragma('integrity_check(1)', { simple: true });
  if (verdict !== 'ok') throw Object.assign(new Error(String(verdict)), { code: 'SQLITE_CORRUPT' });
};

const followReferences: Chore = (connection) => {
  const loose = connection.prepare<[], Record<string, string>>('pragma foreign_key_check').get();
  if (loose) throw Object.assign(new Error('loose row'), { loose });
};

/** Rejects with what is wrong with a database. */
export function verify(file: string): Promise<void> {
  return inThread([file, readThrough]);
}

/** For a database that was filled with its foreign keys off. */
export function verifyReferences(file: string): Promise<void> {
  return inThread([file, followReferences]).catch((error: { loose?: { table: string; parent: string } }) => {
    const { loose } = error;
    throw loose ? new Cause(say('causes.looseRow', { table: loose.table, parent: loose.parent })) : error;
  });
}

/**
 * Copies a database as of one moment while it goes on being written, and reads the copy through. The copy holds no
 * free page, so nothing that was redacted.
 */
export async function verifiedCopy(from: string, draft: string): Promise<void> {
  await writeFile(draft, '', { mode: 0o600 });
  await inThread([from, copyTo, draft], [draft, readThrough]);
}
