import type { Synchronous, Writer } from '#db/store.ts';
import type { Refusal } from '#shared/errors.ts';
import type { LoomEvent, Notice } from '#shared/events.ts';
import { iso } from '#shared/time.ts';
import { isTopic, type Topic } from '#shared/topics.ts';
import type { Actor, Call, Place, Reaction } from './call.ts';
import { ownerNeeded } from './occasions.ts';

const idsRecorded = 100;

/** One operation's place in the journal. */
export interface NewJournalEntry {
  at: number;
  actor: Actor;
  operation: string;
  /** Absent for what was done. */
  refusal?: Refusal;
  ids: string[];
  digest?: string;
}

/** A transaction under way, with what is to be sent once it commits. */
export interface Turn {
  db: Writer;
  now: number;
  events: LoomEvent[];
  topics: Set<Topic>;
  journal: (db: Writer, entry: NewJournalEntry) => void;
  reactions: readonly Reaction[];
}

export interface CallStep {
  operation: string;
  actor: Actor;
  place: Place;
  digest?: string;
  /** Bookkeeping, such as renewing a lease, is journalled only when it names what it changed. */
  bookkeeping?: boolean;
}

/** Runs one step all or nothing, journals it, and queues its events. */
export function runStep<Result>(
  { db, now, events, topics, journal, reactions }: Turn,
  { operation, actor, place, digest, bookkeeping }: CallStep,
  body: (call: Call) => Synchronous<Result>,
): { result: Result; notices: Notice[] } {
  const changed = new Set<string>();
  const emitted: LoomEvent[] = [];
  const notices: Notice[] = [];
  const changesBefore = db.changes;
  let refusal: Refusal | undefined;

  const call: Call = {
    db,
    now,
    actor,
    place,
    reactions,
    changed: (...ids) => ids.forEach((id) => changed.add(id)),
    emit: (event) => void emitted.push(event),
    notify: (notice) => void notices.push(notice),
    refused: (given) => void (refusal = given),
  };
  const result = db.savepoint<Result>(() => {
    const made = body(call);
    for (const event of emitted) if (event.type === 'waiting') ownerNeeded.raise(call, event);
    return made;
  });

  // The store sees only rows. What changed outside them is known by the step's naming it.
  for (const id of changed) if (isTopic(id)) topics.add(id);
  if (changed.size > 0 && db.changes === changesBefore) topics.add('disk');

  const ids = [...changed].slice(0, idsRecorded);
  const wrote = !bookkeeping && db.changes > changesBefore;
  if (wrote || ids.length > 0 || refusal !== undefined) {
    journal(db, { at: now, actor, operation, refusal, ids, digest });
  }
  if (ids.length > 0) events.push({ type: 'change', operation, ids, actor: actor.name, at: iso(now) });
  events.push(...emitted);
  return { result, notices };
}
