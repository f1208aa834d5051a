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

export function encodeSigningKey(key: KeyObject): Buffer {
  return key.export({ format: 'der', type: 'pkcs8' });
}

export function decodeSigningKey(encoded: Buffer): KeyObject {
  return createPrivateKey({ key: encoded, format: 'der', type: 'pkcs8' });
}

export async function wrapSigningKey(key: KeyObject, pin: string, cost: ScryptCost): Promise<WrappedKey> {
  const derivation = newDerivation(cost);
  return { derivation, sealed: seal(await deriveKey(pin, derivation), purpose, encodeSigningKey(key)) };
}

export async function unwrapSigningKey(wrapped: WrappedKey, pin: string): Promise<KeyObject | undefined> {
  const encoded = unseal(await deriveKey(pin, wrapped.derivation), purpose, wrapped.sealed);
  return encoded && decodeSigningKey(encoded);
}
