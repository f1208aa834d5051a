import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import type { VaultStatus } from '#shared/operations/vault/secrets.ts';
import { iso } from '#shared/time.ts';
import { currentVault, localRecordOf, type VaultRow } from './data-key.ts';
import { isKnownMissing } from './local-secret.ts';
import type { Vault } from './vault.ts';

export interface Succession extends NonNullable<VaultStatus['succession']> {
  /** The data key and the signing key, under the recovery key. Absent when it ends with the owner. */
  sealed?: string;
  /** Printed in the key and in each share, so that one from another set is known for what it is. */
  set?: string;
}

/** Anyone at the machine can reset the PIN, so the owner must get to see that it happened. */
export const pinReplaced = setting<VaultStatus['pinReplaced'] | null>('pin replaced');

export function successionOf(vault: VaultRow | undefined): Succession | undefined {
  return vault?.succession ? (JSON.parse(vault.succession) as Succession) : undefined;
}

export function statusOf(db: Reader, { locksAt, keeping }: Pick<Vault, 'locksAt' | 'keeping'>): VaultStatus {
  const vault = currentVault(db);
  const chosen = successionOf(vault);
  const count = (comparison: '=' | '!='): number =>
    db.one(
      query
        .selectFrom('secrets')
        .select((eb) => eb.fn.countAll<number>().as('count'))
        .where('vault', comparison, vault?.key ?? 0),
    ).count;
  return {
    open: locksAt !== undefined,
    locksAt: iso(locksAt ?? null),
    secrets: count('='),
    localSecret: vault && localRecordOf(vault).kept,
    localSecretMissing: (vault && isKnownMissing(keeping, localRecordOf(vault))) || undefined,
    succession: chosen && {
      kind: chosen.kind,
      threshold: chosen.threshold,
      shares: chosen.shares,
      at: chosen.at,
    },
    setAside: count('!='),
    pinReplaced: pinReplaced.read(db) ?? undefined,
  };
}
