import Database from 'better-sqlite3';
import { requireOwner } from '#core/identity/owner/owner.ts';
import { projectsInUse } from '#core/identity/projects/in-use.ts';
import { isGone, refreshTraits } from '#core/identity/projects/moves.ts';
import type { Actor, ReadCall } from '#core/kernel/dispatch/call.ts';
import { appendEntry } from '#core/kernel/journal/chain.ts';
import { successorOf } from '#core/loom/links/graph.ts';
import { slackBetween } from '#core/oversight/limits/compare.ts';
import { limitsInForce } from '#core/oversight/limits/in-force.ts';
import { forgiveDowntime } from '#core/queue/claims/expiry.ts';
import { isDamage } from '#db/open.ts';
import type { Reader, Store, Writer } from '#db/store.ts';
import { say } from '#shared/messages/say.ts';
import type { Consequences } from '#shared/operations/upkeep/backups.ts';
import type { Message } from '#shared/wording.ts';
import { carriedOver } from './carry-over.ts';

export interface Handover {
  operation: 'backup.restore' | 'import.telar';
  now: number;
  /** The loom that is replaced, if there is one that opens. */
  present: Store | undefined;
  /** What else this operation takes from it. Runs first. */
  alsoCarry: (db: Writer) => void;
  warn: (warning: Message) => void;
}

/**
 * Readies a draft to take the loom's place, and says what its owner should know. Nothing may be awaited between this
 * and the swap, or what agents did meanwhile would be left out.
 */
export function handOver(draft: Store, handover: Handover): Consequences {
  const { operation, now, present, alsoCarry, warn } = handover;
  function despiteDamage<Result>(subject: Message, step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof Database.SqliteError && isDamage(error))) throw error;
      warn(say('backups.notKept', { subject }));
      return undefined;
    }
  }

  if (present) {
    draft.connection.prepare('attach ? as present').run(present.connection.name);
    for (const [subject, carry] of [[say('backups.settings'), alsoCarry] as const, ...carriedOver])
      despiteDamage(subject, () => draft.transaction(carry));
    draft.connection.exec('detach present');
  }
  const { name, person } = requireOwner(draft);
  const actor: Actor = { kind: 'owner', name, person };
  draft.transaction((db) => {
    forgiveDowntime(db, now);
    refreshTraits(db);
    appendEntry(db, { at: now, actor, operation, ids: [] });
  });

  const callOn = (db: Reader): ReadCall => ({ db, now, actor, place: {} });
  const before = present && despiteDamage(say('backups.limits'), () => limitsInForce(callOn(present)));
  const slack =
    before && slackBetween(before, limitsInForce(callOn(draft)), (id) => successorOf(draft, id)?.id);
  const gone = draft.all(projectsInUse.orderBy('key')).filter(isGone);
  return {
    looser: slack?.length ? slack.map(({ what }) => what.text) : undefined,
    looserWording: slack?.length ? slack.map(({ what }) => what.wording) : undefined,
    missingProjects:
      gone.length > 0
        ? gone.map((project) => ({ id: project.id, name: project.name, path: project.path }))
        : undefined,
  };
}
