import type { Stage } from '#core/kernel/dispatch/call.ts';
import { newDataKey, wrapDataKey } from '#core/vault/secrets/data-key.ts';
import { vaultId } from '#core/vault/secrets/secrets.ts';
import type { Succession } from '#core/vault/secrets/status.ts';
import type { Vault } from '#core/vault/secrets/vault.ts';
import { query } from '#db/query.ts';
import { iso } from '#shared/time.ts';
import { bequeath } from './recovery-key.ts';

type Choice = Pick<Succession, 'kind' | 'shares' | 'threshold'>;

/** Each choice gets a new data key. Otherwise a former trustee with an old backup could open every later one. */
export async function choose(
  stage: Stage,
  vault: Vault,
  pin: string,
  choice: Choice,
): Promise<{ printed: string[]; at: string }> {
  const former = await vault.keysFor(stage, pin);
  const dataKey = newDataKey();
  const wrapped = await wrapDataKey(dataKey, pin, former.local, vault.cost);
  const { printed = [], ...sealed } =
    choice.kind === 'none' ? {} : await bequeath({ ...former, dataKey }, choice.shares, choice.threshold);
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
    return { printed, at: succession.at };
  });
}
