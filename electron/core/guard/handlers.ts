import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { GuardReason } from '#shared/errors.ts';
import type { guardOperations } from '#shared/operations/guard/guard.ts';
import { iso } from '#shared/time.ts';
import { announce, telarCallsIn } from './announce.ts';
import { prepareCheck, type Guard } from './check.ts';
import { inBash } from './facts/powershell.ts';
import { tryCommand } from './trial.ts';

export function guardHandlers(guard: Guard): Handlers<typeof guardOperations> {
  return {
    'guard.check': {
      async prepare(stage, question) {
        const answer = await prepareCheck(stage, guard, question, 'hook');
        const telarCalls = telarCallsIn(await inBash(question), stage.place.cwd);
        return (call) => {
          const verdict = answer(call);
          if (verdict.allow && telarCalls && !question.dryRun)
            announce(call, guard.announcements, telarCalls, question.callId);
          return verdict;
        };
      },
    },
    'guard.try': {
      async prepare(stage, input) {
        const trial = await tryCommand(stage, guard, input);
        return () => trial;
      },
    },
    'guard.observations'({ db }, { limit, cursor }) {
      const newest = query
        .selectFrom('observations')
        .selectAll()
        .orderBy('key', 'desc')
        .limit(limit + 1);
      return toPage(
        db.all(cursor === undefined ? newest : newest.where('key', '<', readCursor(cursor, 1)[0])),
        limit,
        ({ key }) => [key],
        ({ at, session, project, subject, codes }) => ({
          at: iso(at),
          session,
          project: project ?? undefined,
          subject,
          codes: JSON.parse(codes) as GuardReason[],
        }),
      );
    },
  };
}
