import type Database from 'better-sqlite3';
import type { Compilable, CompiledQuery } from 'kysely';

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

const cachedStatements = 1000;

/** The synchronous face of the one connection. Writing is possible only inside `transaction`. */
export class Store implements Reader {
  readonly connection: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #atomically: Database.Transaction<(step: () => unknown) => unknown>;
  readonly #writer: Writer;
  #filter: WriteFilter = ({ parameters }) => parameters;

  constructor(connection: Database.Database) {
    this.connection = connection;
    this.#atomically = connection.transaction((step: () => unknown) => step());
    const writer = {
      changes: 0,
      all: this.all.bind(this),
      get: this.get.bind(this),
      one: this.one.bind(this),
      run: (statement: Compilable): number => {
        const write = statement.compile();
        const { changes } = this.#prepareWrite(write.sql).run(this.#filter(write));
        writer.changes += changes;
        return changes;
      },
      returning: <Result>(statement: Compilable<Result>): Result => {
        const write = statement.compile();
        writer.changes += 1;
        return expectRow(this.#prepareWrite(write.sql).get(this.#filter(write)) as Result | undefined);
      },
      savepoint: <Result>(step: () => Synchronous<Result>): Result => {
        this.#expectTransaction();
        return this.#atomically(step) as Result;
      },
    };
    this.#writer = writer;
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

  transaction<Result>(step: (db: Writer) => Synchronous<Result>): Result {
    return this.#atomically.immediate(() => step(this.#writer)) as Result;
  }

  /** Every write passes here, whichever feature makes it. */
  filterWrites(filter: WriteFilter): void {
    this.#filter = filter;
  }

  close(): void {
    this.connection.close();
  }

  #prepareRead(sql: string): Database.Statement {
    const statement = this.#prepare(sql);
    if (!statement.readonly) throw new Error(`A reader was asked to write: ${sql}`);
    return statement;
  }

  #prepareWrite(sql: string): Database.Statement {
    this.#expectTransaction();
    return this.#prepare(sql);
  }

  // A full disk makes SQLite roll back by itself. What followed would be committed statement by statement.
  #expectTransaction(): void {
    if (!this.connection.inTransaction) throw new Error('The transaction has ended.');
  }

  #prepare(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    if (statement === undefined) {
      // Lists of values make statements of every length, so the cache needs a bound.
      if (this.#statements.size >= cachedStatements) this.#statements.clear();
      statement = this.connection.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

function expectRow<Result>(row: Result | undefined): Result {
  if (row === undefined) throw new Error('A row that must exist is missing from the database.');
  return row;
}
