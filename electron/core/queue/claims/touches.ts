import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { liveLeases, type LeaseRow } from './leases.ts';

const addTouch = prepared(({ work, path }: { work: string; path: string }) =>
  query
    .insertInto('touches')
    .values({ work, path })
    .onConflict((conflict) => conflict.doNothing()),
);
const othersTouching = prepared(
  ({ work, project, path }: Pick<LeaseRow, 'work' | 'project'> & { path: string }) =>
    liveLeases
      .where('work', '!=', work)
      .where((eb) => eb('project', 'is', eb.val(project)))
      .where((eb) =>
        eb.exists(
          eb
            .selectFrom('touches')
            .select('path')
            .where('path', '=', path)
            .whereRef('touches.work', '=', 'leases.work'),
        ),
      ),
);

/** Records first touches, and warns of those that another live claim made before. */
export function recordTouches(call: Call, { work, project }: LeaseRow, files: string[]): void {
  for (const path of files) {
    if (call.db.run(addTouch({ work, path })) === 0) continue;
    for (const other of call.db.all(othersTouching({ work, project, path })))
      call.notify({
        kind: 'warning',
        work: other.work,
        text: `${other.session} has also changed ${path}, for ${other.work}.`,
      });
  }
}
