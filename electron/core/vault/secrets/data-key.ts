import { randomBytes } from 'node:crypto';
import { deriveKey, newDerivation, seal, unseal, type ScryptCost } from '#core/identity/owner/sealing.ts';
import type { WrappedKey } from '#core/identity/owner/signing-key.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { readLocalSecret, type Keeping, type LocalSecret, type LocalSecretRecord } from './local-secret.ts';

export type VaultRow = Row<'vaults'>;

const purpose = 'telar data key';

export const newDataKey = (): Buffer => randomBytes(32);

export const vaults = query.selectFrom('vaults').selectAll().orderBy('key', 'desc');

export function currentVault(db: Reader): VaultRow | undefined {
  return db.get(vaults.where('set_aside_at', 'is', null));
}

export function localRecordOf(vault: VaultRow): LocalSecretRecord {
  return JSON.parse(vault.local_secret) as LocalSecretRecord;
}

/** The local secret has a fixed length, so the two factors cannot run into each other. */
const factors = ({ secret }: LocalSecret, pin: string): string => secret + pin;

/** The columns of a vault whose data key opens with this PIN on this machine. */
export async function wrapDataKey(
  dataKey: Buffer,
  pin: string,
  local: LocalSecret,
  cost: ScryptCost,
): Promise<Pick<VaultRow, 'local_secret' | 'data_key'>> {
  const derivation = newDerivation(cost);
  const sealed = seal(await deriveKey(factors(local, pin), derivation), purpose, dataKey);
  return { local_secret: JSON.stringify(local.record), data_key: JSON.stringify({ derivation, sealed }) };
}

/** Undefined for another PIN or a damaged row. Trouble with the local secret throws, under its own name. */
export async function unwrapDataKey(
  vault: VaultRow,
  pin: string,
  keeping: Keeping,
): Promise<{ dataKey: Buffer; local: LocalSecret } | undefined> {
  const local = await readLocalSecret(keeping, localRecordOf(vault));
  try {
    const { derivation, sealed } = JSON.parse(vault.data_key) as WrappedKey;
    const dataKey = unseal(await deriveKey(factors(local, pin), derivation), purpose, sealed);
    return dataKey && { dataKey, local };
  } catch {
    return undefined;
  }
}
