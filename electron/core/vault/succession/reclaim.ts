import { slowingGuesses } from '#core/identity/owner/pin.ts';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { unwrapDataKey, vaults } from '#core/vault/secrets/data-key.ts';
import { findSecret, secretsOf, unsealValue, type Unlocked } from '#core/vault/secrets/secrets.ts';
import { storeSecret } from '#core/vault/secrets/storing.ts';
import type { Vault } from '#core/vault/secrets/vault.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import { splitPrinted } from '#shared/printed-keys.ts';
import { warned, type Message } from '#shared/wording.ts';
import { looksPrinted } from './printed-keys.ts';
import { inherit } from './recovery-key.ts';

/** Finds the vault, among those set aside, that an earlier PIN or a recovery key opens. */
export async function unlockSetAside(stage: Stage, vault: Vault, proof: string): Promise<Unlocked> {
  const setAside = stage.read(({ db }) => db.all(vaults.where('set_aside_at', 'is not', null)));
  if (setAside.length === 0) throw new TelarError('not_found', say('succession.nothingAside'));
  if (looksPrinted(proof)) return inherit(setAside, splitPrinted(proof));

  // A channel of its own: signing in with the present PIN must not wipe the count of guesses at an earlier one.
  return slowingGuesses(stage, 'earlier PIN', async () => {
    let trouble: unknown;
    for (const row of setAside) {
      const unwrapped = await unwrapDataKey(row, proof, vault.keeping).catch(
        (error: unknown) => void (trouble = error),
      );
      if (unwrapped) return { vault: row.key, dataKey: unwrapped.dataKey };
    }
    throw trouble ?? new TelarError('forbidden', say('succession.wrongPin'));
  });
}

export function reclaim(call: Call, vault: Vault, earlier: Unlocked): Output<'vault.reclaim'> {
  const present = vault.unlocked(call).vault;
  const reclaimed: string[] = [];
  const warnings: Message[] = [];
  for (const row of secretsOf(call.db, earlier.vault)) {
    const value = unsealValue(earlier.dataKey, row);
    if (value === undefined) warnings.push(say('succession.damagedAside', { name: row.name }));
    else if (findSecret(call.db, present, row.name))
      warnings.push(say('succession.storedAgain', { name: row.name }));
    else {
      storeSecret(call, vault, row.name, value);
      call.db.run(query.deleteFrom('secrets').where('key', '=', row.key));
      reclaimed.push(row.name);
    }
  }
  return { reclaimed, ...warned(warnings) };
}
