import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import { liveLeases, type LeaseRow } from './leases.ts';

const touchOf = prepared(({ work, path }: { work: string; path: string }) =>
  query.selectFrom('touches').select('path').where('path', '=', path).where('work', '=', work),
);

/** Records first touches, and warns of those that another live claim made before. */
export function recordTouches(call: Call, { work, project }: LeaseRow, files: string[]): void {
  const { db } = call;
  for (const path of files) {
    if (db.get(touchOf({ work, path }))) continue;
    const touch = query.selectFrom('touches').select('path').where('path', '=', path);
    db.run(query.insertInto('touches').values({ work, path }));
    const others = liveLeases
      .where('work', '!=', work)
      .where('project', 'is', project)
      .where((eb) => eb.exists(touch.where('touches.work', '=', eb.ref('leases.work'))));
    for (const other of db.all(others)) {
      call.notify({
        kind: 'warning',
        work: other.work,
        text: `${other.session} has also changed ${path}, for ${other.work}.`,
      });
    }
  }
}
