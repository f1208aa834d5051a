import type { Stage } from '#core/kernel/dispatch/call.ts';
import { newDataKey, wrapDataKey } from '#core/vault/secrets/data-key.ts';
import { vaultId } from '#core/vault/secrets/secrets.ts';
import type { Succession } from '#core/vault/secrets/status.ts';
import type { Vault } from '#core/vault/secrets/vault.ts';
import { query } from '#db/query.ts';
import { iso } from '#shared/time.ts';
import { bequeath, type RecoveryKey } from './recovery-key.ts';

export interface Choice extends Pick<Succession, 'kind' | 'shares' | 'threshold'> {
  /** Absent when it ends with the owner. */
  key?: RecoveryKey;
}

/**
 * Returns the moment from which it is in force. Each choice gets a new data key. Otherwise a former trustee with an old
 * backup could open every later one.
 */
export async function choose(
  stage: Stage,
  vault: Vault,
  pin: string,
  { key, ...choice }: Choice,
): Promise<string> {
  const former = await vault.keysFor(stage, pin);
  const dataKey = newDataKey();
  const wrapped = await wrapDataKey(dataKey, pin, former.local, vault.cost);
  const sealed = key && bequeath({ ...former, dataKey }, key);
  return stage.write((call) => {
    const succession: Succession = { ...choice, ...sealed, at: iso(call.now) };
    call.db.run(
      query
        .updateTable('vaults')
        .set({ ...wrapped, succession: JSON.stringify(succession) })
        .where('key', '=', former.vault),
    );
    vault.rekey(call, former, dataKey);
    call.changed(vaultId);
    return succession.at;
  });
}
