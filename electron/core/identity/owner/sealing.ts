import { createCipheriv, createDecipheriv, randomBytes, scrypt } from 'node:crypto';

export interface ScryptCost {
  N: number;
  r: number;
  p: number;
}

/** 32 MiB, three times over. The cost is stored with what it protects, so it can rise later. */
export const standardCost: ScryptCost = { N: 2 ** 15, r: 8, p: 3 };

export interface Derivation extends ScryptCost {
  salt: string;
}

const nonceBytes = 12;
const tagBytes = 16;

export function newDerivation(cost: ScryptCost): Derivation {
  return { ...cost, salt: randomBytes(16).toString('base64') };
}

/** Runs on the thread pool, so other calls are answered meanwhile. */
export function deriveKey(secret: string | Buffer, { salt, N, r, p }: Derivation): Promise<Buffer> {
  // Keyboards spell an accented letter in more than one way.
  const material = typeof secret === 'string' ? secret.normalize('NFKC') : secret;
  return new Promise((resolve, reject) => {
    scrypt(material, Buffer.from(salt, 'base64'), 32, { N, r, p, maxmem: 256 * N * r }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

/** AES-256-GCM, as base64 of nonce, ciphertext and tag. It opens only under the same `purpose`. */
export function seal(key: Buffer, purpose: string, clear: Buffer): string {
  const nonce = randomBytes(nonceBytes);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(purpose));
  return Buffer.concat([nonce, cipher.update(clear), cipher.final(), cipher.getAuthTag()]).toString('base64');
}

/** Undefined when the key or the purpose is another, or the text was altered. */
export function unseal(key: Buffer, purpose: string, sealed: string): Buffer | undefined {
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, nonceBytes), {
      authTagLength: tagBytes,
    });
    decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(-tagBytes));
    return Buffer.concat([decipher.update(bytes.subarray(nonceBytes, -tagBytes)), decipher.final()]);
  } catch {
    return undefined;
  }
}
