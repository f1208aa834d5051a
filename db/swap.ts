import Database from 'better-sqlite3';
import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Cause } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';
import { connect } from './open.ts';
import type { Store } from './store.ts';

// One rename puts a draft in the loom's place, so a kill leaves either loom whole. Nothing here waits, so no call
// sees a step of it.

/** Until that rename, the copy that is kept of the old loom is only a second name of the one in use. */
const undecided = '.undecided';

export interface Swapped {
  /** Where the loom that was replaced is kept. */
  replaced?: string;
}

/** For a loom that nothing has open. When it throws, the old loom is in place. */
export function swapFiles(file: string, draft: string, keepAs: string | undefined): Swapped {
  const replaced = existsSync(file) ? keepAs : undefined;
  // Only a loom too damaged to be closed in order has a log by now.
  const [log, keptLog] = [`${file}-wal`, `${replaced}-wal`];
  const keepsLog = replaced !== undefined && existsSync(log);
  try {
    if (replaced) keep(file, replaced + undecided);
    if (keepsLog) keep(log, keptLog);
    for (const part of [log, `${file}-shm`]) rmSync(part, { force: true });
    renameSync(draft, file);
  } catch (error) {
    if (keepsLog && !existsSync(log)) keep(keptLog, log);
    if (replaced) for (const part of [replaced + undecided, keptLog]) if (existsSync(part)) rmSync(part);
    throw error;
  }
  if (replaced === undefined) return {};
  try {
    renameSync(replaced + undecided, replaced);
    return { replaced };
  } catch {
    return { replaced: replaced + undecided };
  }
}

function keep(file: string, as: string): void {
  mkdirSync(dirname(as), { recursive: true, mode: 0o700 });
  try {
    linkSync(file, as);
  } catch {
    // The folder may be on another disk, or on one without hard links.
    try {
      copyFileSync(file, `${as}.partial`);
      renameSync(`${as}.partial`, as);
    } finally {
      rmSync(`${as}.partial`, { force: true });
    }
  }
}

/**
 * For the loom that `store` has open. The store goes on with whichever is in place afterwards, and if that cannot be
 * opened, `onLost` is told why. When it throws, the old loom is in place.
 */
export function swapUnder(
  store: Store,
  draft: string,
  keepAs: string | undefined,
  onLost: (error: unknown) => void,
): Swapped {
  const { name: file } = store.connection;
  try {
    foldLog(store.connection);
    store.close();
    return swapFiles(file, draft, keepAs);
  } finally {
    try {
      store.close();
      store.reconnect(connect(file));
    } catch (error) {
      onLost(error);
    }
  }
}

/** Leaves the loom as one file. SQLite refuses while another program has it open. */
function foldLog(connection: Database.Database): void {
  try {
    connection.pragma('busy_timeout = 0');
    connection.pragma('journal_mode = DELETE');
  } catch (error) {
    if (!(error instanceof Database.SqliteError) || error.code !== 'SQLITE_BUSY') throw error;
    throw new Cause(say('causes.openElsewhere', { file: connection.name }));
  }
}

/** Finishes a swap that was killed. Call it holding the lock. */
export function concludeSwap(home: string): void {
  const folder = join(home, dataFiles.backups);
  try {
    for (const name of readdirSync(folder).filter((each) => each.endsWith(undecided))) {
      const path = join(folder, name);
      if (isSameFile(path, join(home, dataFiles.database))) rmSync(path);
      else renameSync(path, path.slice(0, -undecided.length));
    }
  } catch {
    // A folder that is missing or read-only is no reason not to start.
  }
}

/** Closing any handle on the loom would drop SQLite's locks on it, so a path that a user gives is asked this first. */
export function isSameFile(path: string, other: string): boolean {
  const [a, b] = [path, other].map((each) =>
    existsSync(each) ? statSync(each, { bigint: true }) : undefined,
  );
  return a !== undefined && a.ino === b?.ino && a.dev === b.dev;
}
