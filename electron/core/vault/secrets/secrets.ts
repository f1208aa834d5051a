import { seal, unseal } from '#core/identity/owner/sealing.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

export type SecretRow = Row<'secrets'>;

/** A vault whose data key is at hand. */
export interface Unlocked {
  vault: number;
  dataKey: Buffer;
}

/** What changes to the vault are journalled and announced as. */
export const vaultId = 'vault';

const purposeOf = (name: string): string => `telar secret ${name}`;
const secrets = query.selectFrom('secrets').selectAll();

export function secretsOf(db: Reader, vault: number): SecretRow[] {
  return db.all(secrets.where('vault', '=', vault).orderBy('key'));
}

export function findSecret(db: Reader, vault: number, name: string): SecretRow | undefined {
  return db.get(secrets.where('vault', '=', vault).where('name', '=', name));
}

export function requireSecret(db: Reader, vault: number, name: string): SecretRow {
  const row = findSecret(db, vault, name);
  if (row !== undefined) return row;
  throw new TelarError(
    'not_found',
    say('vault.noSuchSecret', { name }),
    `The owner stores it: ${putHint(name)}`,
  );
}

/** Undefined when the row is not what was sealed under that name. */
export function unsealValue(
  dataKey: Buffer,
  { name, sealed }: Pick<SecretRow, 'name' | 'sealed'>,
): string | undefined {
  return unseal(dataKey, purposeOf(name), sealed)?.toString();
}

export function readSecret(db: Reader, { vault, dataKey }: Unlocked, name: string): string {
  const row = requireSecret(db, vault, name);
  const value = unsealValue(dataKey, row);
  if (value !== undefined) return value;
  const rightful = secretsOf(db, vault).find((other) => unsealValue(dataKey, { ...row, name: other.name }));
  const fault = rightful ? say('vault.secretSwapped', { name: rightful.name }) : say('vault.secretDamaged');
  throw new TelarError(
    'conflict',
    say('vault.secretUnusable', { name, fault }),
    `The owner restores a backup, or stores it again: ${putHint(name)}`,
  );
}

export function writeSecret(call: Call, { vault, dataKey }: Unlocked, name: string, value: string): number {
  const stored = { sealed: seal(dataKey, purposeOf(name), Buffer.from(value)), updated_at: call.now };
  const { version } = call.db.returning(
    query
      .insertInto('secrets')
      .values({ vault, name, version: 1, ...stored })
      .onConflict((conflict) => conflict.doUpdateSet((eb) => ({ ...stored, version: eb('version', '+', 1) })))
      .returning('version'),
  );
  recordEvent(call, name, version === 1 ? 'added' : 'rotated');
  return version;
}

/** A damaged row is left as it is. */
export function reseal(db: Writer, former: Unlocked, dataKey: Buffer): void {
  for (const row of secretsOf(db, former.vault)) {
    const value = unsealValue(former.dataKey, row);
    if (value === undefined) continue;
    const sealed = seal(dataKey, purposeOf(row.name), Buffer.from(value));
    db.run(query.updateTable('secrets').set({ sealed }).where('key', '=', row.key));
  }
}

export function recordEvent(
  call: Call,
  name: string,
  event: Row<'secret_events'>['event'],
  use: { work?: string; command?: string } = {},
): void {
  call.db.run(
    query.insertInto('secret_events').values({ name, event, author: call.actor.name, at: call.now, ...use }),
  );
  call.changed(vaultId);
}

const putHint = (name: string): string => `telar secret put ${name} --owner`;
