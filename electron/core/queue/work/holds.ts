import type { Call } from '#core/kernel/dispatch/call.ts';
import { authorOf, type Author } from '#core/loom/authorship/author.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { query } from '#db/query.ts';
import { settle } from './readiness.ts';

export interface NewHold {
  evidence: string;
  needed: string;
  /** Default: the actor. */
  author?: Author;
  /** Raises no notification, as in a bulk write. */
  quiet?: boolean;
}

/** A later hold takes the place of an earlier one. The log keeps both. */
export function putOnHold(call: Call, work: string, hold: NewHold): void {
  const { evidence, needed, author = authorOf(call.actor), quiet = call.actor.kind === 'owner' } = hold;
  call.db.run(
    query.replaceInto('holds').values({ work, evidence, needed, author: author.name, at: call.now }),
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
export function dropHold({ db }: Call, work: string): boolean {
  return db.run(query.deleteFrom('holds').where('work', '=', work)) > 0;
}
