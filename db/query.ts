import {
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type Compilable,
  type Driver,
  type RawBuilder,
} from 'kysely';
import type { Tables } from './tables.ts';

function refuse(): never {
  throw new Error('Kysely only builds queries here. Run this one through the store.');
}

// Kysely's own DummyDriver would let a stray .execute() succeed and do nothing.
const throwingDriver: Driver = {
  init: refuse,
  acquireConnection: refuse,
  beginTransaction: refuse,
  commitTransaction: refuse,
  rollbackTransaction: refuse,
  releaseConnection: refuse,
  destroy: refuse,
};

/**
 * When a plan could depend on a parameter's value, as it can with a limit or a partial index, SQLite plans the
 * statement again each time it is run, at up to twenty times the cost. Behind a unary plus it cannot see the value.
 */
class PlanOnceCompiler extends SqliteQueryCompiler {
  protected override getCurrentParameterPlaceholder(): string {
    return '+?';
  }
}

/** Builds and types SQL. A `Reader` or `Writer` runs it. */
export const query = new Kysely<Tables>({
  dialect: {
    createAdapter: () => new SqliteAdapter(),
    createDriver: () => throwingDriver,
    createIntrospector: (db) => new SqliteIntrospector(db),
    createQueryCompiler: () => new PlanOnceCompiler(),
  },
});

/** For SQL that the builder cannot express. */
export function raw<Row>(statement: RawBuilder<Row>): Compilable<Row> {
  return { compile: () => statement.compile(query) };
}
