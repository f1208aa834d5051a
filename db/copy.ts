import type Database from 'better-sqlite3';
import { once } from 'node:events';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

/** Runs in a thread of its own, from its source text, so it can use nothing from outside itself. */
function copyAndCheck(Sqlite: typeof Database, from: string, to: string): void {
  const source = new Sqlite(from, { readonly: true, fileMustExist: true });
  try {
    source.prepare('vacuum into ?').run(to);
  } finally {
    source.close();
  }
  const copy = new Sqlite(to, { readonly: true });
  const verdict = copy.pragma('integrity_check(1)', { simple: true });
  copy.close();
  if (verdict !== 'ok') throw new Error(String(verdict));
}

const workerSource = `
  const { sqlite, from, to } = require('node:worker_threads').workerData;
  try {
    (${copyAndCheck.toString()})(require(sqlite), from, to);
  } catch (error) {
    throw new Error(error.message);
  }`;

/**
 * Copies a database as of one moment while it goes on being written, and reads the copy through. The file appears
 * only once it is whole, sound and on disk. It holds no free page, so nothing that was redacted.
 */
export async function verifiedCopy(from: string, to: string): Promise<void> {
  const partial = `${to}.partial`;
  try {
    writeFileSync(partial, '', { mode: 0o600 });
    const sqlite = createRequire(import.meta.url).resolve('better-sqlite3');
    await once(
      new Worker(workerSource, { eval: true, execArgv: [], workerData: { sqlite, from, to: partial } }),
      'exit',
    );
    const written = await open(partial, 'r+');
    await written.sync().finally(() => written.close());
    renameSync(partial, to);
  } finally {
    rmSync(partial, { force: true });
  }
}
