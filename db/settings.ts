import { prepared } from './prepared.ts';
import { query } from './query.ts';
import type { Reader, Writer } from './store.ts';

export interface Setting<Value> {
  name: string;
  read(db: Reader): Value | undefined;
  write(db: Writer, value: Value): void;
}

const valueNamed = prepared(({ name }: { name: string }) =>
  query.selectFrom('settings').select('value').where('name', '=', name),
);

/** One named value for the whole loom. */
export function setting<Value>(name: string): Setting<Value> {
  return {
    name,
    read(db) {
      const row = db.get(valueNamed({ name }));
      return row && (JSON.parse(row.value) as Value);
    },
    write(db, value) {
      db.run(query.replaceInto('settings').values({ name, value: JSON.stringify(value) }));
    },
  };
}
