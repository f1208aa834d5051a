import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { deriveKey, newDerivation, seal, unseal, type Derivation, type ScryptCost } from './sealing.ts';

/** The owner's Ed25519 key under their PIN. No hash of the PIN is stored: the right PIN is the one that opens this. */
export interface WrappedKey {
  derivation: Derivation;
  sealed: string;
}

const purpose = 'telar signing key';

export function newSigningKey(): KeyObject {
  return generateKeyPairSync('ed25519').privateKey;
}

export async function wrapSigningKey(key: KeyObject, pin: string, cost: ScryptCost): Promise<WrappedKey> {
  const derivation = newDerivation(cost);
  const encoded = key.export({ format: 'der', type: 'pkcs8' });
  return { derivation, sealed: seal(await deriveKey(pin, derivation), purpose, encoded) };
}

export async function unwrapSigningKey(wrapped: WrappedKey, pin: string): Promise<KeyObject | undefined> {
  const encoded = unseal(await deriveKey(pin, wrapped.derivation), purpose, wrapped.sealed);
  return encoded && createPrivateKey({ key: encoded, format: 'der', type: 'pkcs8' });
}
