import type { Call } from '#core/kernel/dispatch/call.ts';
import { authorOf, type Author } from '#core/loom/authorship/author.ts';
import { appendLine, lastLines } from '#core/loom/cards/log.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { storedWording } from '#shared/messages/stored.ts';
import { textOf } from '#shared/wording.ts';
import type { Wording } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { settle } from './readiness.ts';

export interface NewHold {
  evidence: Said;
  needed: Said;
  /** Default: the actor. */
  author?: Author;
  /** Raises no notification, as in a bulk write. */
  quiet?: boolean;
}

/** A later hold takes the place of an earlier one. The log keeps both. */
export function putOnHold(call: Call, work: string, hold: NewHold): void {
  const { evidence, needed, author = authorOf(call.actor), quiet = call.actor.kind === 'owner' } = hold;
  call.db.run(
    query.replaceInto('holds').values({
      work,
      evidence: textOf(evidence),
      needed: textOf(needed),
      author: author.name,
      at: call.now,
    }),
  );
  appendLine(call, work, {
    kind: 'hold',
    text: needed,
    why: evidence,
    author,
    boilerplate: author.kind === 'telar',
  });
  settle(call, [work]);
  if (!quiet) call.emit({ type: 'waiting', kind: 'hold', id: work, work });
}

/** Says whether there was one. The caller settles the work. */
/** A hold is worded as the line that announced it is. */
export function wordingsOfHold(
  db: Reader,
  { work, needed, evidence }: Pick<Row<'holds'>, 'work' | 'needed' | 'evidence'>,
): { neededWording?: Wording; evidenceWording?: Wording } {
  const [line] = lastLines(db, work, 'hold', 1);
  return {
    neededWording: storedWording(needed, line?.wording),
    evidenceWording: storedWording(evidence, line?.why_wording),
  };
}

export function dropHold({ db }: Call, work: string): boolean {
  return db.run(query.deleteFrom('holds').where('work', '=', work)) > 0;
}
