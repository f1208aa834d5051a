import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import { codeOf, requirePath, textChunksOf, textOf } from '#core/kernel/disk/user-file.ts';
import { causeOf, TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import { warnOfSkip, type Warn } from './warnings.ts';

const MiB = 1024 * 1024;

export function expectImportableSize(path: string, bytes: number): void {
  if (bytes <= limits.importBytes) return;
  throw new TelarError('too_large', say('imports.tooLarge', { path, mebibytes: limits.importBytes / MiB }));
}

export async function* chunksOf(file: string, options = { fatal: true }): AsyncGenerator<string> {
  expectImportableSize(file, (await requirePath(file)).size);
  try {
    yield* textChunksOf(createReadStream(file), options);
  } catch (error) {
    if (codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw new TelarError('invalid', say('imports.fileNotText', { file }));
    throw new TelarError('invalid', say('kernel.unreadable', { path: file, cause: causeOf(error) }));
  }
}

export function linesOf(file: string, options = { fatal: true }): AsyncGenerator<string> {
  return splitLines(chunksOf(file, options));
}

/** Not `readline`, which also ends a line at U+2028, a character that JSON allows inside a string. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let begun = '';
  for await (const chunk of chunks) {
    const [first = '', ...others] = chunk.split('\n');
    begun += first;
    for (const next of others) {
      yield begun;
      begun = next;
    }
  }
  yield begun;
}

/** The text of a Markdown or text file. One that cannot be had is named in a warning. */
export async function readDocument(file: string, name: string, warn: Warn): Promise<string | undefined> {
  const skip = (fault: Message): undefined => warnOfSkip(warn, name, fault);
  try {
    const found = await stat(file);
    if (!found.isFile()) return skip(say('imports.notAFile'));
    if (found.size > limits.documentBytes)
      return skip(say('imports.larger', { mebibytes: limits.documentBytes / MiB }));
    const text = textOf(await readFile(file));
    return text === undefined || text.includes('\0')
      ? skip(say('imports.notText'))
      : stripVTControlCharacters(text).replaceAll(/\r\n?/g, '\n');
  } catch (error) {
    return skip(say('imports.unreadable', { cause: causeOf(error) }));
  }
}
