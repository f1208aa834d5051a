import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { dataFiles, dataFolder, type Endpoint } from '#shared/folders.ts';

export const home = resolve(
  dataFolder({ platform: process.platform, env: process.env, userHome: homedir() }),
);

export function homeFile(file: keyof typeof dataFiles): string {
  return resolve(home, dataFiles[file]);
}

export function readJson<Content>(file: string): Content | undefined {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Content;
  } catch {
    return undefined;
  }
}

export function hasLoom(): boolean {
  return existsSync(homeFile('database'));
}

export function isAlive(pid: number | undefined): boolean {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The port of a core that was killed may be another program's by now, and that one must not get the key. */
export function liveEndpoint(): Endpoint | undefined {
  const endpoint = readJson<Endpoint>(homeFile('endpoint'));
  return isAlive(endpoint?.pid) ? endpoint : undefined;
}
