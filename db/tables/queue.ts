import type { Generated } from 'kysely';
import type { NodeStatus } from '#shared/vocabulary.ts';
import type { Flag, Json, Moment } from './columns.ts';

interface Leases {
  work: string;
  generation: number;
  session: string;
  /** An `expired` lease can still be regained. A `lost` one was taken away; an `ended` one, given up. */
  state: 'live' | 'expired' | 'lost' | 'ended';
  project: string | null;
  profile: string | null;
  /** Milliseconds. */
  ttl: number;
  started_at: Moment;
  renewed_at: Moment;
  expires_at: Moment;
  ended_at: Moment | null;
  tree: string | null;
  branch: string | null;
  first_commit: string | null;
  last_commit: string | null;
  /** The holder has been asked to close or release before it stops. */
  reminded: Generated<Flag>;
  /** It was claimed for its holder in assist, and closes when that stops. */
  opened_itself: Generated<Flag>;
  /** For one that opened itself: when the guard last let it change something. */
  acted_at: Moment | null;
}

interface Receipts {
  id: Generated<number>;
  session: string;
  work: string;
  /** Node ids with the version delivered. */
  delivered: Json;
  omitted: Json;
  /** The last journal entry before the delivery. */
  after_seq: number;
  /** The last journal entry before the host compacted the session, which then lost this text. */
  compacted_after: number | null;
  at: Moment;
}

/** What a session has yet to be told. A row goes once a live caller has got it. */
interface Messages {
  key: Generated<number>;
  session: string;
  work: string | null;
  /** The question or batch that it settles. */
  source: string | null;
  text: string;
  author: string;
  stops_close: Flag;
}

export interface QueueTables {
  messages: Messages;
  /** Kept by triggers. Work of every project counts under the empty string. */
  work_counts: { project: string; status: NodeStatus; count: number };
  leases: Leases;
  /** One row, which triggers give a new random value whenever a rule changes. */
  rules_stamp: { stamp: string };
  /** The holds in force. Those that were lifted remain as log lines. */
  holds: { work: string; evidence: string; needed: string; author: string; at: Moment };
  /** The project-relative files that the guard let a work write. */
  touches: { work: string; path: string };
  /** The last run of each rule's check for a work. */
  check_results: {
    work: string;
    rule: string;
    command: string;
    exit_code: number;
    output: string;
    at: Moment;
  };
  /** Each `learned` line, under every resource and procedure that its work had when it closed. */
  lessons: { node: string; line: number };
  receipts: Receipts;
  rules_read: { session: string; rule: string; version: number };
}
