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
      for (const { reject } of turn) reject(failure);
    }
  }

  function attempt(db: Writer, { step, resolve, reject }: Queued): () => void {
    try {
      const result = db.savepoint(() => step(db));
      return () => resolve(result);
    } catch (failure) {
      if (!store.connection.inTransaction) throw failure;
      return () => reject(failure);
    }
  }

  return <Result>(step: (db: Writer) => Synchronous<Result>) =>
    new Promise<Result>((resolve, reject) => {
      if (queue.push({ step, resolve: resolve as Queued['resolve'], reject }) === 1) setImmediate(flush);
    });
}
