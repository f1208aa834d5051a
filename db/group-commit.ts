import Database from 'better-sqlite3';
import { causeOf, TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { isDamage } from './open.ts';
import type { Store, Synchronous, Writer } from './store.ts';

export type Commit = <Result>(step: (db: Writer) => Synchronous<Result>) => Promise<Result>;

interface Queued {
  step: (db: Writer) => unknown;
  resolve: (result: unknown) => void;
  reject: (reason: unknown) => void;
}

/**
 * Runs the steps of one event-loop turn in one transaction, a savepoint each, so that they share one sync to
 * disk. No promise settles before the commit: a reply means committed.
 */
export function groupCommit(store: Store): Commit {
  let queue: Queued[] = [];

  function flush(): void {
    const turn = queue;
    queue = [];
    try {
      const settlements = store.transaction((db) => turn.map((queued) => attempt(db, queued)));
      for (const settle of settlements) settle();
    } catch (failure) {
      for (const { reject } of turn) reject(explained(failure, store));
    }
  }

  function attempt(db: Writer, { step, resolve, reject }: Queued): () => void {
    try {
      const result = db.savepoint(() => step(db));
      return () => resolve(result);
    } catch (failure) {
      if (!store.connection.inTransaction) throw failure;
      return () => reject(explained(failure, store));
    }
  }

  return <Result>(step: (db: Writer) => Synchronous<Result>) =>
    new Promise<Result>((resolve, reject) => {
      if (queue.push({ step, resolve: resolve as Queued['resolve'], reject }) === 1) setImmediate(flush);
    });
}

export function isOutOfRoom(failure: unknown): boolean {
  return failure instanceof Database.SqliteError && /^SQLITE_(FULL|IOERR)/.test(failure.code);
}

/** The disk is full, or as good as full. */
export class CannotWrite extends TelarError {}

/** What the owner can mend is said in their terms. */
function explained(failure: unknown, { connection: { name } }: Store): unknown {
  if (!(failure instanceof Database.SqliteError)) return failure;
  if (isOutOfRoom(failure)) {
    return new CannotWrite(
      'internal',
      say('store.diskFull', { name, cause: causeOf(failure) }),
      'Tell the owner, who can make room there. Then try again.',
    );
  }
  if (!isDamage(failure)) return failure;
  return new TelarError(
    'internal',
    say('store.damaged', { file: name, cause: causeOf(failure) }),
    'Tell the owner. `telar backup list` shows what they can go back to.',
  );
}
