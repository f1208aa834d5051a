import type { Topic } from './topics.ts';

/** Sent after a commit. It carries ids and never text: a listener reads what it needs by an operation. */
export interface ChangeEvent {
  type: 'change';
  /** The operation that wrote, or `upkeep` for what Telar does by itself, such as expiring a lease. */
  operation: string;
  /** The nodes, batches and questions that changed; the first hundred, for a bulk write. */
  ids: string[];
  actor: string;
  at: string;
}

/** Something new waits for the owner. */
export interface WaitingEvent {
  type: 'waiting';
  kind: 'approval' | 'question' | 'proposal' | 'acceptance' | 'hold';
  id: string;
  /** Its own id, when it is for no work. */
  work: string;
}

export interface ProgressEvent {
  type: 'progress';
  operation: string;
  /** The idempotency key of the call, by which its caller knows it. */
  call?: string;
  done: number;
  total: number;
}

/** Sent to the owner alone, after any commit that changed a row, bookkeeping included. */
export interface RefreshEvent {
  type: 'refresh';
  topics: Topic[];
}

export type LoomEvent = ChangeEvent | RefreshEvent | WaitingEvent | ProgressEvent;

/** Something that an agent has not been told yet. It rides on its next reply, as `notices`. */
export interface Notice {
  kind: 'note' | 'warning';
  text: string;
  work?: string;
  author?: string;
}
