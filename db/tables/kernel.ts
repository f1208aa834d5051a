import type { Generated } from 'kysely';
import type { Json, Moment } from './columns.ts';

interface Journal {
  seq: Generated<number>;
  at: Moment;
  actor: string;
  session: string | null;
  person: string | null;
  operation: string;
  outcome: string;
  ids: Json;
  /** A hash of the input. The journal holds no text, so text can be redacted without breaking the chain. */
  digest: string | null;
  hash: string;
}

export interface KernelTables {
  settings: { name: string; value: string };
  /** The last number given out for each kind of id. */
  counters: { name: string; last: number };
  sqlite_sequence: { name: string; seq: number };
  journal: Journal;
  /** The words of a refused entry of the journal. */
  refusals: { seq: number; command: string | null; reasons: Json };
  /** Slow work outside the database that has yet to be done. A row goes when its job ends. */
  background_jobs: { key: Generated<number>; kind: string; intent: Json; started_at: Moment | null };
  /** First replies, by idempotency key. */
  replies: { caller: string; key: string; request: string; reply: Json; at: Moment };
}
