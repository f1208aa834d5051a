import { randomBytes } from 'node:crypto';
import { chmodSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { readText } from '#core/kernel/disk/checkout.ts';
import { writePrivateFile } from '#core/kernel/disk/private-file.ts';
import { sweepDrafts } from '#db/drafts.ts';
import { concludeSwap } from '#db/swap.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { dataFiles, dataFolder, type Machine } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';

/** Where agents find the core. It persists, so a restart does not strand a script that read it once. */
export interface Address {
  port: number;
  key: string;
}

export function thisMachine(): Machine {
  return { platform: process.platform, env: process.env, userHome: homedir() };
}

export function usesKeychain(): boolean {
  return process.env.TELAR_KEYCHAIN !== 'file';
}

/** Of a backup, a restore, an export or an import that was killed. Call it holding the lock. */
export async function clearLeftovers(home: string): Promise<void> {
  concludeSwap(home);
  await sweepDrafts(home);
}

export function prepareHome(): string {
  const home = dataFolder(thisMachine());
  try {
    mkdirSync(home, { recursive: true });
    chmodSync(home, 0o700);
    return realpathSync(home);
  } catch (error) {
    const message = say('server.badHome', { home, cause: causeOf(error) });
    throw new TelarError('internal', message);
  }
}

/** These files are the core's own and can all be made again, so a damaged one is as good as none. */
export function readRecord<Content>(home: string, file: keyof typeof dataFiles): Content | undefined {
  try {
    return JSON.parse(readText(join(home, dataFiles[file])) ?? '') as Content;
  } catch {
    return undefined;
  }
}

export function writeRecord(home: string, file: keyof typeof dataFiles, content: unknown): void {
  writePrivateFile(join(home, dataFiles[file]), `${JSON.stringify(content)}\n`);
}

export function lastAddress(home: string): Address {
  return readRecord<Address>(home, 'address') ?? { port: 0, key: randomBytes(32).toString('base64url') };
}
