import Database from 'better-sqlite3';

export interface Lock {
  release(): void;
}

/** Takes a lock on a file unless another holds it. The operating system frees it when the process dies. */
export function tryLock(file: string): Lock | undefined {
  const connection = new Database(file, { timeout: 0 });
  try {
    connection.pragma('journal_mode = MEMORY');
    // Of two that ask for a reserved lock at once, one wins. For an exclusive one, both may lose.
    connection.exec('begin immediate');
    return { release: () => void connection.close() };
  } catch (error) {
    connection.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
