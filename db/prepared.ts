import { sql, type Compilable, type CompiledQuery, type Expression } from 'kysely';

/** Stands for an argument in a query that was compiled once, and holds that of the run under way. */
class Slot {
  readonly name: PropertyKey;
  value: unknown;

  constructor(name: PropertyKey) {
    this.name = name;
  }

  [Symbol.toPrimitive](): never {
    throw new Error(`A prepared query may pass ${String(this.name)} on, but not compute with it.`);
  }
}

/** What a value in a compiled query stands for. */
export function boundValue(value: unknown): unknown {
  return value instanceof Slot ? value.value : value;
}

/**
 * For the statements of the frequent calls, since building one costs several times what running it does. `build` is
 * called once, with stand-ins for its arguments, so it can only pass them on.
 */
export function prepared<Result, Arguments extends object | void = void>(
  build: (args: Arguments) => Compilable<Result>,
): (args: Arguments) => Compilable<Result> {
  let template: CompiledQuery<Result> | undefined;
  return (args) => ({
    compile() {
      template ??= build(new Proxy({}, { get: (_target, name) => new Slot(name) }) as Arguments).compile();
      const parameters = template.parameters.map((parameter) =>
        parameter instanceof Slot ? (parameter.value = Reflect.get(args ?? {}, parameter.name)) : parameter,
      );
      return { ...template, parameters };
    },
  });
}

/** A list of any length as one argument: its entries as a JSON array. */
export function entriesOf(json: string): Expression<string> {
  return sql<string>`(select value from json_each(${json}))`;
}

/** For an insert or an update whose columns vary: compiled once for each set of them. Undefined values are left out. */
export function preparedByColumns<Values extends object, Result, Key extends object = object>(
  build: (values: Values, key: Key) => Compilable<Result>,
): (values: Values, key?: Key) => Compilable<Result> {
  const statements = new Map<string, (args: Record<string, unknown>) => Compilable<Result>>();
  return (values, key) => {
    const columns = Object.keys(values).filter((column) => Reflect.get(values, column) !== undefined);
    const name = columns.join();
    let statement = statements.get(name);
    if (statement === undefined) {
      statement = prepared((slots: Record<string, unknown>) =>
        build(Object.fromEntries(columns.map((column) => [column, slots[column]])) as Values, slots as Key),
      );
      statements.set(name, statement);
    }
    return statement({ ...values, ...key } as Record<string, unknown>);
  };
}
