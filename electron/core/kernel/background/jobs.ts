import type { Books, Call } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { type Topic } from '#shared/topics.ts';

/** `write` rejects once the core is stopping, and the next core recovers the job. */
export interface JobTools extends Books {
  db: Reader;
  /** Resolves when a commit changes one of `topics`, or `timeout` milliseconds pass. Rejects once the core is stopping. */
  pause(timeout: number, topics?: readonly Topic[]): Promise<void>;
}

/** Slow work, which no call waits for. `Intent` is JSON: all that is needed to do it, even for another core. */
export interface JobKind<Intent> {
  name: string;
  /** How many run side by side. The rest wait their turn, in order. */
  atOnce: number;
  run(intent: Intent, tools: JobTools): Promise<void>;
  /** A core stopped while this was running. Finishes it, or undoes what it left. */
  recover(intent: Intent, tools: JobTools): Promise<void>;
}

export interface QueuedJob<Intent> {
  key: number;
  intent: Intent;
}

/** The intent commits with the call that caused it, or not at all. The job starts after that. */
export function enqueue<Intent>({ db }: Call, { name }: JobKind<Intent>, intent: Intent): void {
  db.run(query.insertInto('background_jobs').values({ kind: name, intent: JSON.stringify(intent) }));
}

/** Those that have not started, oldest first. */
export function queuedJobs<Intent>(db: Reader, { name }: JobKind<Intent>): QueuedJob<Intent>[] {
  const queued = query
    .selectFrom('background_jobs')
    .selectAll()
    .where('kind', '=', name)
    .where('started_at', 'is', null);
  return db
    .all(queued.orderBy('key'))
    .map(({ key, intent }) => ({ key, intent: JSON.parse(intent) as Intent }));
}

export function removeJob({ db }: Call, key: number): void {
  db.run(query.deleteFrom('background_jobs').where('key', '=', key));
}
