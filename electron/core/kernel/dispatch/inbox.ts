import type { Reader } from '#db/store.ts';
import type { Notice } from '#shared/events.ts';
import type { Actor, Call } from './call.ts';

/** The call on whose outcome notices would ride. One that failed has no reply. */
export interface Answered {
  operation: string;
  input: Record<string, unknown>;
  reply?: Record<string, unknown>;
}

/** What agents have yet to be told. */
export interface Inbox {
  holdsAny(db: Reader, actor: Actor): boolean;
  /** For the notices of a reply that no agent will read. */
  keep(call: Call, notices: Notice[]): void;
  /** What it returns counts as delivered. */
  take(call: Call, answered: Answered): Notice[];
}
