import type { Generated } from 'kysely';
import type { Json, Moment } from './columns.ts';

export interface GuardTables {
  /** What the guard would have refused while it only observed. */
  observations: {
    key: Generated<number>;
    at: Moment;
    session: string;
    project: string | null;
    subject: string;
    codes: Json;
  };
}
