import type { Dispatcher } from '#core/kernel/dispatch/dispatcher.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { messageOf, toFailure } from '#shared/errors.ts';
import { removeJob, type JobKind, type JobTools } from './jobs.ts';

/**
 * Works through the stored jobs: at once those that an earlier core left, then each as its intent is committed. A job
 * keeps its row until it has ended, so a core may stop at any moment.
 */
export function runBackgroundJobs(dispatcher: Dispatcher, db: Reader, kinds: JobKind<never>[]): void {
  const tools: JobTools = {
    db,
    read: (step) => dispatcher.read(step),
    write: (step) => dispatcher.write(step),
    pause: (timeout, topics = []) => dispatcher.pause(timeout, topics),
  };
  const taken = new Set<number>();

  function startWhatFits(): void {
    for (const kind of kinds) {
      const stored = query.selectFrom('background_jobs').selectAll().where('kind', '=', kind.name);
      for (const { key, intent, started_at } of db.all(stored.orderBy('key').limit(kind.atOnce))) {
        if (taken.has(key)) continue;
        taken.add(key);
        const parsed = JSON.parse(intent) as never;
        const work = (): Promise<void> =>
          started_at === null ? kind.run(parsed, tools) : kind.recover(parsed, tools);
        // The core is stopping or cannot write. The row stays, for the next one.
        carryOut(key, kind.name, work).catch(() => undefined);
      }
    }
  }

  async function carryOut(key: number, name: string, work: () => Promise<void>): Promise<void> {
    await dispatcher.write(({ db: writer, now }) =>
      writer.run(query.updateTable('background_jobs').set({ started_at: now }).where('key', '=', key)),
    );
    await work().catch((thrown: unknown) => {
      if (toFailure(thrown).code === 'unreachable') throw thrown;
      console.error(`The background job "${name}" failed: ${messageOf(thrown)}`);
    });
    await dispatcher.write((call) => removeJob(call, key));
    taken.delete(key);
  }

  dispatcher.events.subscribe((event) => {
    if (event.type === 'refresh' && event.topics.includes('background')) startWhatFits();
  });
  startWhatFits();
}
