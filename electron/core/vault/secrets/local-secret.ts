import { hash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readText } from '#core/kernel/disk/checkout.ts';
import { writePrivateFile } from '#core/kernel/disk/private-file.ts';
import { messageOf, TelarError } from '#shared/errors.ts';
import { minute } from '#shared/time.ts';

/** What the database knows of the local secret. */
export interface LocalSecretRecord {
  kept: 'keychain' | 'file';
  /** Of 256 random bits, so it gives nothing away. It also names the secret where it is kept. */
  hash: string;
}

export interface LocalSecret {
  record: LocalSecretRecord;
  secret: string;
}

export interface Keeping {
  configFolder: string;
  useKeychain: boolean;
}

type Keytar = typeof import('keytar');

const service = 'Telar';
const recoveryHint = 'With the recovery key or the shares, `telar recover` makes a new one.';

const accountOf = (digest: string): string => `vault-${digest.slice(0, 16)}`;
const fileOf = ({ configFolder }: Keeping, digest: string): string =>
  join(configFolder, `${accountOf(digest)}.secret`);

/** Only a new vault or a recovery makes one. With no keychain it goes to a file, and its record says so. */
export async function newLocalSecret(keeping: Keeping): Promise<LocalSecret> {
  const secret = randomBytes(32).toString('hex');
  const digest = hash('sha256', secret);
  const isInKeychain = await inKeychain(keeping, async (keytar) => {
    await keytar.setPassword(service, accountOf(digest), secret);
    return (await keytar.getPassword(service, accountOf(digest))) === secret;
  }).catch(() => false);
  if (!isInKeychain) writePrivateFile(fileOf(keeping, digest), `${secret}\n`);
  return { secret, record: { kept: isInKeychain ? 'keychain' : 'file', hash: digest } };
}

export async function readLocalSecret(keeping: Keeping, record: LocalSecretRecord): Promise<LocalSecret> {
  const file = fileOf(keeping, record.hash);
  const place = record.kept === 'file' ? file : `the system keychain (${service}, ${accountOf(record.hash)})`;
  const secret = record.kept === 'file' ? readText(file)?.trim() : await fromKeychain(keeping, record);
  if (secret !== undefined && hash('sha256', secret) === record.hash) return { record, secret };
  throw new TelarError(
    'vault_locked',
    `The vault's local secret is ${secret === undefined ? 'missing from' : 'damaged in'} ${place}. Nothing was changed.`,
    `Put it back, and the vault opens as before. ${recoveryHint}`,
  );
}

async function fromKeychain(keeping: Keeping, record: LocalSecretRecord): Promise<string | undefined> {
  try {
    return (
      (await inKeychain(keeping, (keytar) => keytar.getPassword(service, accountOf(record.hash)))) ??
      undefined
    );
  } catch (error) {
    throw new TelarError(
      'vault_locked',
      `The system keychain, which holds the vault's local secret, cannot be reached: ${messageOf(error).split('\n')[0]}. Nothing was changed.`,
      `Unlock the keychain, or start Telar from your desktop session. ${recoveryHint}`,
    );
  }
}

async function inKeychain<Result>(
  keeping: Keeping,
  ask: (keytar: Keytar) => Promise<Result>,
): Promise<Result> {
  if (!keeping.useKeychain) throw new Error('TELAR_KEYCHAIN=file rules it out');
  // Loading it needs libsecret, which a server may lack.
  const { default: keytar } = await import('keytar');
  // A locked keychain asks for its password, perhaps on a screen that nobody is at.
  const givingUp = setTimeout(minute, undefined, { ref: false }).then(() => {
    throw new Error('it gave no answer in a minute');
  });
  return Promise.race([ask(keytar), givingUp]);
}
