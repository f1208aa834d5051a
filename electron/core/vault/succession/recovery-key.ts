import { hkdfSync, randomBytes, type KeyObject } from 'node:crypto';
import { combine, split } from 'shamir-secret-sharing';
import { seal, unseal } from '#core/identity/owner/sealing.ts';
import { decodeSigningKey, encodeSigningKey } from '#core/identity/owner/signing-key.ts';
import type { VaultRow } from '#core/vault/secrets/data-key.ts';
import type { Unlocked } from '#core/vault/secrets/secrets.ts';
import { successionOf } from '#core/vault/secrets/status.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { keyBytes, print, readPrinted, type Piece } from './printed-keys.ts';

export interface InheritedKeys extends Unlocked {
  signingKey: KeyObject;
}

const purpose = 'telar succession';
const dataKeyBytes = 32;

/** The recovery key is random, so it needs no slow derivation. */
const sealingKey = (recoveryKey: Uint8Array): Buffer =>
  Buffer.from(hkdfSync('sha256', recoveryKey, '', purpose, 32));

export interface RecoveryKey {
  secret: Uint8Array;
  set: string;
  /** Whole or in shares. */
  printed: string[];
}

export async function newRecoveryKey(shares: number, threshold: number): Promise<RecoveryKey> {
  const secret = new Uint8Array(randomBytes(keyBytes));
  const set = randomBytes(3).toString('hex');
  const bodies = shares === 1 ? [Uint8Array.of(...secret, 0)] : await split(secret, shares, threshold);
  return { secret, set, printed: bodies.map((body) => print({ threshold, set, body })) };
}

/** Seals the keys under a recovery key, which is itself stored nowhere. */
export function bequeath(
  { dataKey, signingKey }: InheritedKeys,
  { secret, set }: RecoveryKey,
): { set: string; sealed: string } {
  return {
    set,
    sealed: seal(sealingKey(secret), purpose, Buffer.concat([dataKey, encodeSigningKey(signingKey)])),
  };
}

/** Opens whichever of `vaults` the typed key or shares belong to. */
export async function inherit(vaults: VaultRow[], typed: string[]): Promise<InheritedKeys> {
  const { set, recoveryKey } = await assemble(typed);
  const vault = vaults.find((each) => successionOf(each)?.set === set);
  if (vault === undefined) throw foreignKey(vaults);
  const keys = unseal(sealingKey(recoveryKey), purpose, successionOf(vault)?.sealed ?? '');
  if (keys === undefined) {
    throw new TelarError('conflict', say('succession.damagedLock'));
  }
  const [dataKey, encoded] = [keys.subarray(0, dataKeyBytes), keys.subarray(dataKeyBytes)];
  return { vault: vault.key, dataKey, signingKey: decodeSigningKey(encoded) };
}

async function assemble(typed: string[]): Promise<{ set: string; recoveryKey: Uint8Array }> {
  const pieces = typed.map((text, index) =>
    readPrinted(
      text,
      typed.length === 1 ? say('succession.keyOrShare') : say('succession.share', { number: index + 1 }),
    ),
  );
  const [{ set, threshold, body }] = pieces as [Piece, ...Piece[]];
  const stray = pieces.findIndex((piece) => piece.set !== set);
  if (stray !== -1) {
    const message = say('succession.strayShare', { number: stray + 1 });
    throw new TelarError('invalid', message);
  }
  if (threshold === 1) return { set, recoveryKey: body.subarray(0, keyBytes) };
  const distinct = [...new Map(pieces.map((piece) => [piece.body.at(-1), piece.body])).values()];
  if (distinct.length >= threshold) return { set, recoveryKey: await combine(distinct) };
  const repeated = distinct.length < pieces.length ? say('succession.givenTwice') : '';
  throw new TelarError(
    'invalid',
    say('succession.tooFewShares', {
      threshold,
      count: distinct.length,
      repeated,
      missing: threshold - distinct.length,
    }),
  );
}

function foreignKey(vaults: VaultRow[]): TelarError {
  const message = vaults.some((vault) => successionOf(vault)?.sealed)
    ? say('succession.foreignKey')
    : say('succession.noRecovery');
  return new TelarError('forbidden', say('succession.opensNothing', { cause: message }));
}
