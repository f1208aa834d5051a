import type { KeyObject } from 'node:crypto';
import type { ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { CannotWrite } from '#db/group-commit.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { minute, second } from '#shared/time.ts';
import { requireOwner } from './owner.ts';
import { unwrapSigningKey, type WrappedKey } from './signing-key.ts';

const freeAttempts = 5;
const longestWait = 15 * minute;

/** Returns the owner's signing key for the right PIN. The window, HTTP and the remote address are slowed down separately. */
export async function checkPin(stage: Stage, pin: string): Promise<KeyObject> {
  const owner = stage.read(({ db }) => requireOwner(db));
  return slowingGuesses(stage, stage.credential.via, async () => {
    const signingKey = await unwrapSigningKey(JSON.parse(owner.signing_key) as WrappedKey, pin);
    if (signingKey === undefined) throw new TelarError('unauthenticated', say('identity.wrongPin'));
    return signingKey;
  });
}

type Count = Omit<Row<'pin_failures'>, 'channel'>;

/** For each loom, the counts that it had no room to store. The owner must get in to save it, and a guesser must not. */
const unstored = new WeakMap<Reader, Map<string, Count>>();

/** The attempt counts as wrong until it proves right, so neither parallel guesses nor a restart escape. */
export async function slowingGuesses<Result>(
  stage: Stage,
  channel: string,
  attempt: () => Promise<Result>,
): Promise<Result> {
  await recount(stage, channel, oneMore);
  const result = await attempt();
  await recount(stage, channel, (_count, now) => ({ failures: 0, at: now }));
  return result;
}

async function recount(
  stage: Stage,
  channel: string,
  change: (count: Count, now: number) => Count,
): Promise<void> {
  const loom = stage.read(({ db }) => db);
  const inMemory = unstored.get(loom) ?? new Map<string, Count>();
  unstored.set(loom, inMemory);
  const stored = query.selectFrom('pin_failures').selectAll().where('channel', '=', channel);
  const changed = ({ db, now }: ReadCall): Count =>
    change(inMemory.get(channel) ?? db.get(stored) ?? { failures: 0, at: now }, now);
  try {
    await stage.write((call) => {
      const count = changed(call);
      call.db.run(query.deleteFrom('pin_failures').where('channel', '=', channel));
      if (count.failures > 0) call.db.run(query.insertInto('pin_failures').values({ ...count, channel }));
    });
    inMemory.delete(channel);
  } catch (error) {
    if (!(error instanceof CannotWrite)) throw error;
    inMemory.set(channel, stage.read(changed));
  }
}

function oneMore({ failures, at }: Count, now: number): Count {
  const wait =
    failures < freeAttempts ? 0 : Math.min(5 * second * 2 ** (failures - freeAttempts), longestWait);
  // A clock that was set back must not stretch the wait.
  const remaining = at > now ? 0 : at + wait - now;
  if (remaining > 0) {
    throw new TelarError(
      'rate_limited',
      say('identity.tooManyPins', { failures, seconds: Math.ceil(remaining / second) }),
    );
  }
  return { failures: failures + 1, at: now };
}
