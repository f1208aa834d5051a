import { requireOwner } from '#core/identity/owner/owner.ts';
import type { ScryptCost } from '#core/identity/owner/sealing.ts';
import { currentVault, unwrapDataKey, wrapDataKey, type VaultRow } from '#core/vault/secrets/data-key.ts';
import { newLocalSecret, type Keeping, type LocalSecret } from '#core/vault/secrets/local-secret.ts';
import { reseal, secretsOf, unsealValue } from '#core/vault/secrets/secrets.ts';
import { successionOf } from '#core/vault/secrets/status.ts';
import { looksPrinted } from '#core/vault/succession/printed-keys.ts';
import { inherit } from '#core/vault/succession/recovery-key.ts';
import { query } from '#db/query.ts';
import type { Reader, Store } from '#db/store.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { quoted, say } from '#shared/messages/say.ts';
import { splitPrinted } from '#shared/printed-keys.ts';
import type { Message } from '#shared/wording.ts';

export interface Rekeying {
  present: Reader;
  /** The present one, already checked. */
  pin: string;
  /** The PIN, the recovery key or the shares of the backup's time. */
  backupKey?: string;
  keeping: Keeping;
  cost: ScryptCost;
  now: number;
  dryRun?: boolean;
  warn: (warning: Message) => void;
}

interface Opened {
  dataKey: Buffer;
  local?: LocalSecret;
}

/**
 * Makes a copy of a backup open with what its owner knows now: the present PIN, and the present recovery key or shares.
 * Returns how many of its secrets nothing at hand opens. Those are set aside.
 */
export async function putUnderPresentKeys(backup: Store, terms: Rekeying): Promise<number> {
  const { present, pin, keeping, warn } = terms;
  const { signing_key } = requireOwner(present);
  backup.transaction((db) => db.run(query.updateTable('owner').set({ signing_key })));

  const [former, current] = [currentVault(backup), currentVault(present)];
  if (former?.data_key === current?.data_key) return 0;
  const keys =
    current &&
    (await unwrapDataKey(current, pin, keeping).catch((error: unknown) => {
      warn(quoted(causeOf(error)));
      return undefined;
    }));
  const opened = former && (await open(backup, former, keys, terms));
  if (former === undefined || opened === undefined) return setAside(backup, former, current, terms.now);

  const row = query.updateTable('vaults').where('key', '=', former.key);
  if (current && keys) {
    backup.transaction((db) => {
      if (opened !== keys) reseal(db, { vault: former.key, dataKey: opened.dataKey }, keys.dataKey);
      db.run(row.set({ ...current, key: former.key }));
    });
    return 0;
  }
  if (current && successionOf(current)?.set !== successionOf(former)?.set) warn(say('backups.earlierKeys'));
  if (terms.dryRun) return 0;
  const wrapped = await wrapDataKey(
    opened.dataKey,
    pin,
    opened.local ?? (await newLocalSecret(keeping)),
    terms.cost,
  );
  backup.transaction((db) => db.run(row.set(wrapped)));
  return 0;
}

async function open(
  backup: Reader,
  former: VaultRow,
  keys: Opened | undefined,
  { pin, backupKey, keeping }: Rekeying,
): Promise<Opened | undefined> {
  // A new PIN leaves the data key as it was.
  if (keys && secretsOf(backup, former.key).some((secret) => unsealValue(keys.dataKey, secret) !== undefined))
    return keys;
  const byPin = await unwrapDataKey(former, pin, keeping).catch(() => undefined);
  if (byPin || !backupKey) return byPin;
  if (looksPrinted(backupKey)) return inherit([former], splitPrinted(backupKey));
  const byFormerPin = await unwrapDataKey(former, backupKey, keeping);
  if (byFormerPin) return byFormerPin;
  throw new TelarError('forbidden', say('backups.notEarlierPin'));
}

function setAside(
  backup: Store,
  former: VaultRow | undefined,
  current: VaultRow | undefined,
  now: number,
): number {
  const count = former ? secretsOf(backup, former.key).length : 0;
  backup.transaction((db) => {
    if (former && count === 0) db.run(query.deleteFrom('vaults').where('key', '=', former.key));
    db.run(query.updateTable('vaults').set({ set_aside_at: now }).where('set_aside_at', 'is', null));
    if (current) db.run(query.insertInto('vaults').values({ ...current, key: undefined }));
  });
  return count;
}
