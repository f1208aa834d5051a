import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { day, minute } from '#shared/time.ts';

/** One write, as its caller may send it again. Keys of different callers never meet. */
export interface Attempt {
  caller: string;
  key: string;
  /** The operation and the digest of its input. */
  request: string;
}

const keptFor = day;
const heldFor = 5 * minute;

export function firstReply(db: Reader, { caller, key, request }: Attempt): object | undefined {
  const kept = db.get(
    query
      .selectFrom('replies')
      .select(['request', 'reply'])
      .where('caller', '=', caller)
      .where('key', '=', key),
  );
  if (kept === undefined) return undefined;
  if (kept.request === request) return JSON.parse(kept.reply) as object;
  throw keyReused();
}

function keyReused(): TelarError {
  return new TelarError(
    'conflict',
    say('kernel.keyReused'),
    'Use a new key for each write, and the same key only to retry it.',
  );
}

export function keepReply(db: Writer, attempt: Attempt, reply: object, now: number): void {
  db.run(query.deleteFrom('replies').where('at', '<', now - keptFor));
  db.run(query.insertInto('replies').values({ ...attempt, reply: JSON.stringify(reply), at: now }));
}

/** For a write whose input or reply holds a credential, and so must not reach the disk. */
export class HeldReplies {
  readonly #held = new Map<string, { request: string; reply: Promise<object> }>();

  once({ caller, key, request }: Attempt, write: () => Promise<object>): Promise<object> {
    const name = JSON.stringify([caller, key]);
    const first = this.#held.get(name);
    if (first !== undefined) return first.request === request ? first.reply : Promise.reject(keyReused());
    const reply = write();
    const forget = (): boolean => this.#held.delete(name);
    this.#held.set(name, { request, reply });
    reply.then(() => setTimeout(forget, heldFor).unref(), forget);
    return reply;
  }
}
