import { sql } from 'kysely';
import type { SessionRow } from '#core/identity/sessions/sessions.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

/** Whether the pause of all agents spares scheduled jobs. */
export const jobsGoOn = setting<boolean>('jobs go on during a pause');

/** Anyone at the machine may pull the brake, but only the owner eases it. */
export function chooseForJobs({ db, actor }: Call, goOn: boolean, isPausedAlready: boolean): void {
  if (goOn && isPausedAlready && !jobsGoOn.read(db) && actor.kind !== 'owner') {
    const message = say('oversight.jobsPaused');
    throw new TelarError('forbidden', message, 'They do so in the window, under Agents.');
  }
  jobsGoOn.write(db, goOn);
}

/** Only a job that has succeeded with this same command is spared, so that calling oneself a job is no way out. */
export function goesOnAsJob(db: Reader, { name, host }: SessionRow): boolean {
  if (host !== null || !jobsGoOn.read(db)) return false;
  const running = query
    .selectFrom('runs')
    .select('key')
    .where(sql<boolean>`job is not null and ended_at is null`)
    .where('session', '=', name)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('runs as earlier')
          .select('earlier.key')
          .whereRef('earlier.job', '=', 'runs.job')
          .whereRef('earlier.digest', '=', 'runs.digest')
          .where('earlier.exit_code', '=', 0),
      ),
    );
  return db.get(running) !== undefined;
}
