import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { codeOf, requirePath, textChunksOf } from '#core/kernel/disk/user-file.ts';
import { problemOf } from '#core/kernel/dispatch/problems.ts';
import { splitLines } from '#core/upkeep/imports/files.ts';
import { causeOf, TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import { exportFormat, exportRecord, header, type ExportRecord } from './records.ts';

/** Many times the largest record that a loom can hold. It only keeps some other file from filling the memory. */
const longestLine = 64 * 2 ** 20;
const batchCharacters = 32 * 1024;

/** What is wrong with an export, in words that go on from its name. */
export class Fault extends Error {
  readonly said: Message;

  constructor(said: Message) {
    super(said.text);
    this.said = said;
  }
}

export function refuse(fault: Message): never {
  throw new Fault(fault);
}

export function refusal(path: string, fault: Message, line?: number): TelarError {
  return new TelarError(
    'invalid',
    say('exports.badFile', {
      file: basename(path),
      line: line === undefined ? '' : say('exports.line', { line }),
      fault,
    }),
    'Nothing was changed. Give a whole file written by `telar export`; a backup comes back by `telar restore`.',
  );
}

export interface Numbered {
  line: number;
  record: ExportRecord;
}

/** The records of an export of any size, a few at a time. It throws after the last if the file is cut short. */
export async function* readExport(
  path: string,
  progress: (done: number, total: number) => void,
): AsyncGenerator<Numbered[]> {
  const found = await requirePath(path);
  if (found.isDirectory()) throw refusal(path, say('exports.isFolder'));
  const stream = createReadStream(path);
  let batch: Numbered[] = [];
  let [line, characters] = [0, 0];
  let last: ExportRecord['record'] | 'header' | undefined;
  try {
    for await (const text of splitLines(bounded(textChunksOf(stream, { fatal: true })))) {
      line += 1;
      const value = valueOf(text.trim());
      if (value === undefined) continue;
      if (last === undefined) expectHeader(value);
      else batch.push({ line, record: recordOf(value) });
      last = batch.at(-1)?.record.record ?? 'header';
      characters += text.length;
      if (characters < batchCharacters) continue;
      yield batch;
      progress(stream.bytesRead, found.size);
      [batch, characters] = [[], 0];
    }
  } catch (error) {
    if (error instanceof TelarError) throw error;
    if (error instanceof Fault) throw refusal(path, error.said, line);
    const isBinary = codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw refusal(
      path,
      isBinary ? say('imports.notText') : say('imports.unreadable', { cause: causeOf(error) }),
    );
  }
  if (last === undefined) throw refusal(path, say('exports.isEmpty'));
  if (last !== 'end') throw refusal(path, say('exports.cutShort'));
  yield batch;
}

async function* bounded(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let unbroken = 0;
  for await (const chunk of chunks) {
    unbroken = chunk.includes('\n') ? 0 : unbroken + chunk.length;
    if (unbroken > longestLine) refuse(say('exports.longLine', { mebibytes: longestLine / 2 ** 20 }));
    yield chunk;
  }
}

function valueOf(line: string): unknown {
  if (line.startsWith('<<<<<<<')) refuse(say('exports.conflict'));
  try {
    return line === '' ? undefined : JSON.parse(line);
  } catch {
    return refuse(say('imports.notJson'));
  }
}

function expectHeader(value: unknown): void {
  const format = header.safeParse(value).data?.telar ?? refuse(say('exports.notAnExport'));
  if (format <= exportFormat) return;
  const message = say('exports.newerFormat', { format, exportFormat });
  throw new TelarError('invalid', message);
}

function recordOf(value: unknown): ExportRecord {
  const { data, error } = exportRecord.safeParse(value);
  const [issue] = error?.issues ?? [];
  return (
    data ??
    refuse(
      say('exports.wrongField', {
        field: issue?.path.join('.') ?? '',
        problem: issue ? problemOf(issue) : '',
      }),
    )
  );
}
