import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock, type Lock } from '#db/lock.ts';
import { TelarError } from '#shared/errors.ts';
import { dataFiles, type Endpoint } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import { second } from '#shared/time.ts';
import { readRecord, writeRecord } from './home.ts';

const patience = 20 * second;

export function lockHome(home: string): Lock {
  const lock = tryLock(join(home, dataFiles.lock));
  if (lock !== undefined) return lock;
  const pid = readRecord<Endpoint>(home, 'endpoint')?.pid;
  const message = say('server.alreadyServed', { process: pid ? say('server.process', { pid }) : '', home });
  throw new TelarError('conflict', message, '`telar status` describes it.');
}

/** Takes the lock from a headless core, which drains first. Meanwhile clients wait, and start no other. */
export async function takeOver(home: string): Promise<Lock> {
  writeRecord(home, 'takeover', process.pid);
  try {
    for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(50)) {
      const lock = tryLock(join(home, dataFiles.lock));
      if (lock !== undefined) return lock;
      const status = await ask(home, 'core.status');
      if (status?.host === 'window') break;
      if (status !== undefined) await ask(home, 'core.stop');
    }
    return lockHome(home);
  } finally {
    rmSync(join(home, dataFiles.takeover), { force: true });
  }
}

/** Undefined while the other core is starting or stopping. */
async function ask<Name extends 'core.status' | 'core.stop'>(
  home: string,
  operation: Name,
): Promise<Output<Name> | undefined> {
  const endpoint = readRecord<Endpoint>(home, 'endpoint');
  if (endpoint === undefined) return undefined;
  try {
    const response = await fetch(`${endpoint.url}/v1/${operation}`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${endpoint.key}` },
      signal: AbortSignal.timeout(2 * second),
    });
    return response.ok ? ((await response.json()) as Output<Name>) : undefined;
  } catch {
    return undefined;
  }
}
