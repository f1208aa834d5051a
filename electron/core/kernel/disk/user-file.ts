import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { TextDecoder } from 'node:util';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

export function statOf(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** Refuses what is neither a file nor a folder, such as a pipe, which might never end. */
export async function requirePath(path: string): Promise<Stats> {
  if (!isAbsolute(path)) {
    throw new TelarError('invalid', say('kernel.relativePath', { path }));
  }
  const found = await statOf(path);
  if (found === undefined) throw new TelarError('not_found', say('kernel.nothingAt', { path }));
  if (found.isFile() || found.isDirectory()) return found;
  throw new TelarError('invalid', say('kernel.notAFile', { path }));
}

/** UTF-8, or the UTF-16 that a byte-order mark announces, without the mark. Undefined for other bytes. */
export function textOf(bytes: Uint8Array): string | undefined {
  try {
    return decoderFor(bytes, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** `textOf` for a file that is read in chunks. Other bytes throw if `fatal`, and otherwise become U+FFFD. */
export async function* textChunksOf(
  chunks: AsyncIterable<Uint8Array>,
  options: { fatal: boolean },
): AsyncGenerator<string> {
  let decoder;
  for await (const chunk of chunks) {
    decoder ??= decoderFor(chunk, options);
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

function decoderFor(start: Uint8Array, options: { fatal: boolean }): TextDecoder {
  return new TextDecoder(getBOMEncoding(start) ?? 'utf-8', options);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
