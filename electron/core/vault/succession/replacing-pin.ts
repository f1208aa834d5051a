import type { KeyObject } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Keyring } from '#core/identity/owner/keyring.ts';
import { requireOwner } from '#core/identity/owner/owner.ts';
import { checkPin } from '#core/identity/owner/pin.ts';
import { newSigningKey, wrapSigningKey, type WrappedKey } from '#core/identity/owner/signing-key.ts';
import { readText } from '#core/kernel/disk/checkout.ts';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { voidApprovals } from '#core/oversight/approvals/voiding.ts';
import { currentVault, vaults, wrapDataKey } from '#core/vault/secrets/data-key.ts';
import { newLocalSecret } from '#core/vault/secrets/local-secret.ts';
import { vaultId } from '#core/vault/secrets/secrets.ts';
import { pinReplaced } from '#core/vault/secrets/status.ts';
import type { Vault } from '#core/vault/secrets/vault.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';
import { iso } from '#shared/time.ts';
import { inherit } from './recovery-key.ts';

export interface Custody {
  vault: Vault;
  keyring: Keyring;
  home: string;
}

/** Both keys are rewrapped in one transaction, so no crash leaves them under different PINs. */
export async function changePin(
  stage: Stage,
  { vault, keyring }: Custody,
  pin: string,
  newPin: string,
): Promise<void> {
  const keys = stage.read(({ db }) => currentVault(db)) && (await vault.keysFor(stage, pin));
  const signing = await wrapSigningKey(keys?.signingKey ?? (await checkPin(stage, pin)), newPin, vault.cost);
  const data = keys && (await wrapDataKey(keys.dataKey, newPin, keys.local, vault.cost));
  await stage.write((call) => {
    storeSigningKey(call, signing);
    if (keys && data) call.db.run(query.updateTable('vaults').set(data).where('key', '=', keys.vault));
    keyring.signOutAll({ except: stage.credential.bearer });
  });
}

/** Returns the owner's new bearer. */
export async function recover(stage: Stage, custody: Custody, typed: string[], pin: string): Promise<string> {
  const { vault } = custody;
  stage.read(({ db }) => requireOwner(db));
  const keys = await inherit(
    stage.read(({ db }) => db.all(vaults)),
    typed,
  );
  const data = await wrapDataKey(keys.dataKey, pin, await newLocalSecret(vault.keeping), vault.cost);
  return takeOver(stage, custody, { by: 'recovery', pin, signingKey: keys.signingKey }, ({ db }) =>
    db.run(
      query
        .updateTable('vaults')
        .set({ ...data, set_aside_at: null })
        .where('key', '=', keys.vault),
    ),
  );
}

/** Returns the owner's new bearer. */
export function resetPin(
  stage: Stage,
  custody: Custody,
  pin: string,
  ticket: string | undefined,
): Promise<string> {
  stage.read(({ db }) => requireOwner(db));
  if (stage.credential.via !== 'window') spendTicket(custody.home, ticket);
  return takeOver(stage, custody, { by: 'reset', pin, signingKey: newSigningKey() }, ({ db, now }) =>
    voidApprovals(db, now),
  );
}

/** Agents hold the same key as the command, and that key alone must never make an owner. */
function spendTicket(home: string, ticket: string | undefined): void {
  const file = join(home, dataFiles.resetTicket);
  if (ticket !== undefined && readText(file) === ticket) return rmSync(file);
  throw new TelarError(
    'forbidden',
    say('succession.resetAtMachine'),
    'Ask the owner to do it, in the window or at their own terminal.',
  );
}

async function takeOver(
  stage: Stage,
  { vault, keyring }: Custody,
  { by, pin, signingKey }: { by: 'reset' | 'recovery'; pin: string; signingKey: KeyObject },
  then: (call: Call) => unknown,
): Promise<string> {
  const signing = await wrapSigningKey(signingKey, pin, vault.cost);
  await stage.write((call) => {
    const { db, now } = call;
    storeSigningKey(call, signing);
    db.run(query.deleteFrom('pin_failures'));
    db.run(query.updateTable('vaults').set({ set_aside_at: now }).where('set_aside_at', 'is', null));
    pinReplaced.write(db, { by, at: iso(now) });
    then(call);
    vault.lock(call);
    keyring.signOutAll();
  });
  keyring.trust(signingKey);
  return keyring.signIn(signingKey);
}

function storeSigningKey(call: Call, wrapped: WrappedKey): void {
  call.db.run(query.updateTable('owner').set({ signing_key: JSON.stringify(wrapped) }));
  call.changed(requireOwner(call.db).person, vaultId);
}
