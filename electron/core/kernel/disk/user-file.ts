import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { TelarError } from '#shared/errors.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function statOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** Refuses what is neither a file nor a folder, such as a pipe, which might never end. */
export async function requirePath(path: string): Promise<Stats> {
  if (!isAbsolute(path)) {
    throw new TelarError('invalid', `"${path}" is not an absolute path.`, 'Give the whole path.');
  }
  const found = await statOf(path);
  if (found === undefined)
    throw new TelarError('not_found', `There is nothing at ${path}.`, 'Check the path.');
  if (found.isFile() || found.isDirectory()) return found;
  throw new TelarError('invalid', `${path} is neither a file nor a folder.`, 'Save it to a file first.');
}

/** Undefined for bytes that are not UTF-8. */
export function textOf(bytes: Uint8Array): string | undefined {
  try {
    return utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? 'unknown cause';
}
