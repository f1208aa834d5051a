import Database from 'better-sqlite3';
import { accessSync, constants, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TelarError, causeOf } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';
import { shellWord } from '#shared/shell-words.ts';
import { folded } from './folded.ts';
import { migrations as allMigrations } from './migrations/index.ts';
import { Store } from './store.ts';

/** "TELR", in the header of the file. */
const applicationId = 0x54454c52;

/** Whoever knows where the backups are says how to mend it. */
export class DamagedLoom extends TelarError {
  constructor(file: string, cause: unknown) {
    super(
      'internal',
      say('store.damaged', { file, cause: causeOf(cause) }),
      'It was left as it is. telar restore --help',
    );
  }
}

/** Of another program, or of a newer Telar. */
export class UnknownFormat extends TelarError {}

/** For all that is known the loom is sound, and the fault lies with its disk, its permissions or another program. */
export class Unopenable extends TelarError {}

export function isDamage(error: unknown): boolean {
  return error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
}

/** Whether the first 100 bytes of a file are those of a loom of that very size. */
export function isLoomHeader(header: Buffer, size: number): boolean {
  return (
    header.readUInt32BE(68) === applicationId && header.readUInt16BE(16) * header.readUInt32BE(28) <= size
  );
}

/** Opens a loom, creating or migrating it as needed. One that cannot be used is named and left as it is. */
export function openStore(file: string, migrations = allMigrations): Store {
  return new Store(connect(file, migrations));
}

export function connect(file: string, migrations = allMigrations): Database.Database {
  expectWritable(file);
  let connection: Database.Database | undefined;
  try {
    connection = new Database(file);
    const version = formatVersion(connection, file, migrations.length);
    connection.pragma('journal_mode = WAL');
    configure(connection);
    if (version < migrations.length) migrateInPlace(connection, version, migrations);
    return connection;
  } catch (error) {
    connection?.close();
    if (error instanceof TelarError) throw error;
    if (isDamage(error)) throw new DamagedLoom(file, error);
    const hint = 'It was left as it is. See that its disk has room, and that no other program has it open.';
    throw new Unopenable('internal', say('store.unopenable', { file, cause: causeOf(error) }), hint);
  }
}

/** Opens or creates a loom that is not yet in use, and that is thrown away if anything fails. Errors call it `name`. */
export function openDraft(file: string, name = file): Store {
  const connection = new Database(file);
  try {
    const version = formatVersion(connection, name, allMigrations.length);
    connection.pragma('journal_mode = MEMORY');
    configure(connection);
    migrate(connection, version, allMigrations);
    return new Store(connection);
  } catch (error) {
    connection.close();
    throw error;
  }
}

/** Reads the first page of every table, so that a core does not start on what it would fail on at once. */
export function probe({ connection }: Store): void {
  const tables = connection.prepare(`select name from pragma_table_list where type in ('table', 'shadow')`);
  for (const table of tables.pluck().all() as string[])
    connection.prepare(`select * from "${table}" limit 1`).get();
}

/** SQLite would open it for reading without a word, and leave files beside it that are read-only too. */
function expectWritable(file: string): void {
  const readOnly = [dirname(file), file, `${file}-wal`, `${file}-shm`].filter((path) => {
    try {
      accessSync(path, constants.R_OK | constants.W_OK);
      return false;
    } catch {
      return existsSync(path);
    }
  });
  if (readOnly.length === 0) return;
  const paths = readOnly.map(shellWord).join(' ');
  throw new Unopenable(
    'internal',
    say('store.readOnly', { files: readOnly }),
    `See that they are yours and that their disk is not read-only, then: ${process.platform === 'win32' ? 'attrib -r' : 'chmod u+rw'} ${paths}`,
  );
}

function configure(connection: Database.Database): void {
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');
  // What is deleted is overwritten, so that a redacted secret does not linger in a free page.
  connection.pragma('secure_delete = ON');
  // Savepoints and sorts would otherwise spill card text into files outside the data folder.
  connection.pragma('temp_store = MEMORY');
  connection.function('folded', { deterministic: true }, folded);
}

function formatVersion(connection: Database.Database, name: string, newestKnown: number): number {
  const version = connection.pragma('user_version', { simple: true }) as number;
  const isEmpty = connection.prepare('select 1 from sqlite_schema').get() === undefined;
  if (!isEmpty && connection.pragma('application_id', { simple: true }) !== applicationId) {
    throw new UnknownFormat(
      'internal',
      say('store.foreign', { name }),
      'It was left as it is. Point TELAR_HOME at another folder.',
    );
  }
  if (version > newestKnown) {
    throw new UnknownFormat('internal', say('store.newer', { name, version, newestKnown }));
  }
  return version;
}

function migrate(connection: Database.Database, version: number, migrations: readonly string[]): void {
  connection.transaction(() => {
    for (const migration of migrations.slice(version)) connection.exec(migration);
    connection.pragma(`application_id = ${applicationId}`);
    connection.pragma(`user_version = ${migrations.length}`);
  })();
}

function migrateInPlace(connection: Database.Database, version: number, migrations: readonly string[]): void {
  const backup = join(dirname(connection.name), dataFiles.backups, `before-format-${migrations.length}.db`);
  try {
    if (version > 0) {
      mkdirSync(dirname(backup), { recursive: true });
      rmSync(`${backup}.partial`, { force: true });
      connection.prepare('vacuum into ?').run(`${backup}.partial`);
      renameSync(`${backup}.partial`, backup);
    }
    migrate(connection, version, migrations);
  } catch (error) {
    if (isDamage(error)) throw error;
    throw new TelarError(
      'internal',
      say('store.notMigrated', {
        name: connection.name,
        version,
        newest: migrations.length,
        cause: causeOf(error),
      }),
    );
  }
}

/** A reader that sees the loom as it is now for as long as it stays open, while writing goes on. */
export function openSnapshot(file: string): Store {
  const connection = new Database(file, { readonly: true });
  connection.pragma('temp_store = MEMORY');
  connection.exec('begin');
  return new Store(connection);
}
