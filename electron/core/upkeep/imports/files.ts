import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { stripVTControlCharacters } from 'node:util';
import { codeOf, requirePath, textOf } from '#core/kernel/disk/user-file.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { warnOfSkip, type Warn } from './warnings.ts';

const MiB = 1024 * 1024;
const newline = 0x0a;

export function expectImportableSize(path: string, bytes: number): void {
  if (bytes <= limits.importBytes) return;
  throw new TelarError(
    'too_large',
    `${path} is larger than ${limits.importBytes / MiB} MiB.`,
    'Split it, and import the parts one after the other.',
  );
}

export async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  expectImportableSize(file, (await requirePath(file)).size);
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw new TelarError('invalid', `${file} cannot be read (${codeOf(error)}).`, 'Check its permissions.');
  }
}

/** Splits bytes rather than text, so that a byte that is not UTF-8 spoils only its own line. */
export async function* linesOf(file: string): AsyncGenerator<Buffer> {
  let begun: Buffer[] = [];
  for await (const chunk of chunksOf(file)) {
    let start = 0;
    for (let end = chunk.indexOf(newline); end !== -1; end = chunk.indexOf(newline, start)) {
      yield Buffer.concat([...begun, chunk.subarray(start, end)]);
      begun = [];
      start = end + 1;
    }
    begun.push(chunk.subarray(start));
  }
  yield Buffer.concat(begun);
}

/** The text of a Markdown or text file. One that cannot be had is named in a warning. */
export async function readDocument(file: string, name: string, warn: Warn): Promise<string | undefined> {
  const skip = (fault: string): undefined => warnOfSkip(warn, name, fault);
  try {
    const found = await stat(file);
    if (!found.isFile()) return skip('is not a file');
    if (found.size > limits.documentBytes) return skip(`is larger than ${limits.documentBytes / MiB} MiB`);
    const text = textOf(await readFile(file));
    return text === undefined || text.includes('\0')
      ? skip('is not UTF-8 text')
      : stripVTControlCharacters(text).replaceAll(/\r\n?/g, '\n');
  } catch (error) {
    return skip(`cannot be read (${codeOf(error)})`);
  }
}
