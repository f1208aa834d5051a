import type { KeyObject } from 'node:crypto';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { minute, second } from '#shared/time.ts';
import { requireOwner } from './owner.ts';
import { unwrapSigningKey, type WrappedKey } from './signing-key.ts';

const freeAttempts = 5;
const longestWait = 15 * minute;

/** Returns the owner's signing key for the right PIN. The window and HTTP are slowed down separately. */
export async function checkPin(stage: Stage, pin: string): Promise<KeyObject> {
  const owner = stage.read(({ db }) => requireOwner(db));
  return slowingGuesses(stage, stage.credential.via, async () => {
    const signingKey = await unwrapSigningKey(JSON.parse(owner.signing_key) as WrappedKey, pin);
    if (signingKey === undefined) throw new TelarError('unauthenticated', 'That is not the PIN.');
    return signingKey;
  });
}

/** The attempt counts as wrong until it proves right, so neither parallel guesses nor a restart escape. */
export async function slowingGuesses<Result>(
  stage: Stage,
  channel: string,
  attempt: () => Promise<Result>,
): Promise<Result> {
  await stage.write((call) => countAttempt(call, channel));
  const result = await attempt();
  await stage.write(({ db }) => db.run(query.deleteFrom('pin_failures').where('channel', '=', channel)));
  return result;
}

function countAttempt({ db, now }: Call, channel: string): void {
  const { failures, at } = db.get(
    query.selectFrom('pin_failures').selectAll().where('channel', '=', channel),
  ) ?? {
    failures: 0,
    at: now,
  };
  const wait =
    failures < freeAttempts ? 0 : Math.min(5 * second * 2 ** (failures - freeAttempts), longestWait);
  // A clock that was set back must not stretch the wait.
  const remaining = at > now ? 0 : at + wait - now;
  if (remaining > 0) {
    throw new TelarError(
      'rate_limited',
      `${failures} wrong PINs in a row.`,
      `Try again in ${Math.ceil(remaining / second)} seconds.`,
    );
  }
  db.run(query.replaceInto('pin_failures').values({ channel, failures: failures + 1, at: now }));
}
