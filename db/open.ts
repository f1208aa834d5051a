import Database from 'better-sqlite3';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, TelarError } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { migrations as allMigrations } from './migrations/index.ts';
import { Store } from './store.ts';

/** "TELR", in the header of the file. */
const applicationId = 0x54454c52;

/** Opens a loom, creating or migrating it as needed. One that cannot be used is named and left as it is. */
export function openStore(file: string, migrations = allMigrations): Store {
  const connection = new Database(file);
  try {
    const version = formatVersion(connection, migrations.length);
    connection.pragma('journal_mode = WAL');
    connection.pragma('synchronous = FULL');
    connection.pragma('foreign_keys = ON');
    // What is deleted is overwritten, so that a redacted secret does not linger in a free page.
    connection.pragma('secure_delete = ON');
    // Savepoints and sorts would otherwise spill card text into files outside the data folder.
    connection.pragma('temp_store = MEMORY');
    if (version < migrations.length) migrate(connection, version, migrations);
    return new Store(connection);
  } catch (error) {
    connection.close();
    if (error instanceof TelarError) throw error;
    throw new TelarError(
      'internal',
      `${file} is damaged or cannot be read: ${messageOf(error)}.`,
      `It was left as it is. Its owner can bring back a backup from ${backupFolder(file)} with \`telar restore\`, which keeps this file.`,
    );
  }
}

function formatVersion(connection: Database.Database, newestKnown: number): number {
  const version = connection.pragma('user_version', { simple: true }) as number;
  const isEmpty = connection.prepare('select 1 from sqlite_schema').get() === undefined;
  if (!isEmpty && connection.pragma('application_id', { simple: true }) !== applicationId) {
    throw new TelarError(
      'internal',
      `${connection.name} is the database of another program.`,
      'It was left as it is. Point TELAR_HOME at another folder.',
    );
  }
  if (version > newestKnown) {
    throw new TelarError(
      'internal',
      `${connection.name} was written by a newer Telar: it has format ${version}, and this one knows ${newestKnown}.`,
      'It was left as it is. Upgrade Telar.',
    );
  }
  return version;
}

function migrate(connection: Database.Database, version: number, migrations: readonly string[]): void {
  try {
    if (version > 0) {
      const backup = join(backupFolder(connection.name), `before-format-${migrations.length}.db`);
      mkdirSync(dirname(backup), { recursive: true });
      rmSync(backup, { force: true });
      connection.prepare('vacuum into ?').run(backup);
    }
    connection.transaction(() => {
      for (const migration of migrations.slice(version)) connection.exec(migration);
      connection.pragma(`application_id = ${applicationId}`);
      connection.pragma(`user_version = ${migrations.length}`);
    })();
  } catch (error) {
    throw new TelarError(
      'internal',
      `${connection.name} could not be brought from format ${version} to ${migrations.length}: ${messageOf(error)}.`,
      'Nothing in it has changed, so the Telar that wrote it still opens it.',
    );
  }
}

function backupFolder(file: string): string {
  return join(dirname(file), dataFiles.backups);
}

/** A reader that sees the loom as it is now for as long as it stays open, while writing goes on. */
export function openSnapshot(file: string): Store {
  const connection = new Database(file, { readonly: true });
  connection.pragma('temp_store = MEMORY');
  connection.exec('begin');
  return new Store(connection);
}
