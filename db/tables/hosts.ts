import type { Flag, Moment } from './columns.ts';

/** What one reply of a model cost, in tokens by kind. */
interface ModelReplies {
  host: string;
  id: string;
  at: Moment;
  /** The owner's day, as `2027-03-01`. */
  day: string;
  session: string;
  work: string | null;
  model: string | null;
  input: number;
  cache_read: number;
  cache_write: number;
  output: number;
  /** Null when the host gave no figure and the model has no price. */
  usd: number | null;
  estimated: Flag;
}

export interface HostTables {
  model_replies: ModelReplies;
}
