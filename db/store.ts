import type Database from 'better-sqlite3';
import type { Compilable, CompiledQuery } from 'kysely';
import type { Topic } from '#shared/topics.ts';
import { topicsOfRead, topicsOfWrite } from './topics.ts';

/** A transaction cannot wait: whatever ran meanwhile would become part of it. */
export type Synchronous<Result> = Result extends PromiseLike<unknown> ? never : Result;

export interface Reader {
  all<Result>(select: Compilable<Result>): Result[];
  get<Result>(select: Compilable<Result>): Result | undefined;
  /** For a row that an invariant guarantees. */
  one<Result>(select: Compilable<Result>): Result;
}

export interface Writer extends Reader {
  /** Returns how many rows it changed. */
  run(statement: Compilable): number;
  /** Runs a statement with a `returning` clause. */
  returning<Result>(statement: Compilable<Result>): Result;
  /** Undoes what `step` wrote if it throws. */
  savepoint<Result>(step: () => Synchronous<Result>): Result;
  /** Rises whenever a row changes. */
  readonly changes: number;
}

/** Gives the parameters with which a write is really run. */
export type WriteFilter = (write: CompiledQuery) => readonly unknown[];

/** Where the store notes what some code reads, and what it changes. */
export interface Watch {
  read?: Set<Topic>;
  changed?: Set<Topic>;
}

interface Prepared {
  statement: Database.Statement;
  topics: Topic[];
}

const cachedStatements = 1000;

/** The synchronous face of the one connection. Writing is possible only inside `transaction`. */
export class Store implements Reader {
  #connection: Database.Database;
  readonly #statements = new Map<string, Prepared>();
  #atomically: Database.Transaction<(step: () => unknown) => unknown>;
  readonly #writer: Writer;
  #filter: WriteFilter = ({ parameters }) => parameters;
  #watch: Watch = {};

  constructor(connection: Database.Database) {
    this.#connection = connection;
    this.#atomically = connection.transaction((step: () => unknown) => step());
    const writer = {
      changes: 0,
      all: this.all.bind(this),
      get: this.get.bind(this),
      one: this.one.bind(this),
      run: (compilable: Compilable): number => {
        const write = compilable.compile();
        const { statement, topics } = this.#prepareWrite(write.sql);
        const { changes } = statement.run(this.#filter(write));
        writer.changes += changes;
        if (changes > 0) note(this.#watch.changed, topics);
        return changes;
      },
      returning: <Result>(compilable: Compilable<Result>): Result => {
        const write = compilable.compile();
        const { statement, topics } = this.#prepareWrite(write.sql);
        writer.changes += 1;
        note(this.#watch.changed, topics);
        return expectRow(statement.get(this.#filter(write)) as Result | undefined);
      },
      savepoint: <Result>(step: () => Synchronous<Result>): Result => {
        this.#expectTransaction();
        return this.#atomically(step) as Result;
      },
    };
    this.#writer = writer;
  }

  get connection(): Database.Database {
    return this.#connection;
  }

  /** Goes on with another database, once its own is closed. */
  reconnect(connection: Database.Database): void {
    this.#statements.clear();
    this.#connection = connection;
    this.#atomically = connection.transaction((step: () => unknown) => step());
  }

  /** For more rows than should be in memory at once. Nothing can be written until it ends. */
  each<Result>(select: Compilable<Result>): Iterable<Result> {
    const { sql, parameters } = select.compile();
    return this.#prepareRead(sql).iterate(parameters) as Iterable<Result>;
  }

  all<Result>(select: Compilable<Result>): Result[] {
    const { sql, parameters } = select.compile();
    return this.#prepareRead(sql).all(parameters) as Result[];
  }

  get<Result>(select: Compilable<Result>): Result | undefined {
    const { sql, parameters } = select.compile();
    return this.#prepareRead(sql).get(parameters) as Result | undefined;
  }

  one<Result>(select: Compilable<Result>): Result {
    return expectRow(this.get(select));
  }

  /** It takes the write lock at its first write, so one that only reads takes none. No other connection writes. */
  transaction<Result>(step: (db: Writer) => Synchronous<Result>): Result {
    return this.#atomically.deferred(() => step(this.#writer)) as Result;
  }

  get writeFilter(): WriteFilter {
    return this.#filter;
  }

  /** Every write passes here, whichever room makes it. */
  filterWrites(filter: WriteFilter): void {
    this.#filter = filter;
  }

  watching<Result>(watch: Watch, step: () => Synchronous<Result>): Synchronous<Result> {
    const outer = this.#watch;
    this.#watch = { ...outer, ...watch };
    try {
      return step();
    } finally {
      this.#watch = outer;
    }
  }

  close(): void {
    this.connection.close();
  }

  #prepareRead(sql: string): Database.Statement {
    const { statement, topics } = this.#prepare(sql);
    if (!statement.readonly) throw new Error(`A reader was asked to write: ${sql}`);
    note(this.#watch.read, topics);
    return statement;
  }

  #prepareWrite(sql: string): Prepared {
    this.#expectTransaction();
    return this.#prepare(sql);
  }

  // A full disk makes SQLite roll back by itself. What followed would be committed statement by statement.
  #expectTransaction(): void {
    if (!this.connection.inTransaction) throw new Error('The transaction has ended.');
  }

  #prepare(sql: string): Prepared {
    let prepared = this.#statements.get(sql);
    if (prepared === undefined) {
      // Lists of values make statements of every length, so the cache needs a bound.
      if (this.#statements.size >= cachedStatements) this.#statements.clear();
      const statement = this.connection.prepare(sql);
      prepared = { statement, topics: statement.readonly ? topicsOfRead(sql) : topicsOfWrite(sql) };
      this.#statements.set(sql, prepared);
    }
    return prepared;
  }
}

function note(noted: Set<Topic> | undefined, topics: Topic[]): void {
  if (noted) for (const topic of topics) noted.add(topic);
}

function expectRow<Result>(row: Result | undefined): Result {
  if (row === undefined) throw new Error('A row that must exist is missing from the database.');
  return row;
}
