import { basename } from 'node:path';
import { limits } from '#shared/limits.ts';
import { linesOf } from '../files.ts';
import type { Warn } from '../warnings.ts';

/** Returns what is wrong with the value, if anything. */
export type LineVisitor = (value: unknown, place: string) => string | undefined;

const conflictMarker = /^(<{7}|={7}|\|{7}|>{7})/;

/** Visits each line of a JSON Lines file, on both sides of a merge conflict. Returns how many were bad. */
export async function readJsonLines(file: string, warn: Warn, visit: LineVisitor): Promise<number> {
  let number = 0;
  let bad = 0;
  // One stray byte must not cost the whole file.
  for await (const line of linesOf(file, { fatal: false })) {
    number += 1;
    const place = `${basename(file)}, line ${number}`;
    const fault = visitLine(line.trim(), place);
    if (fault === undefined) continue;
    bad += 1;
    warn(`${place} ${fault}, so it was skipped.`);
  }
  return bad;

  function visitLine(line: string, place: string): string | undefined {
    if (Buffer.byteLength(line) > limits.importLineBytes)
      return `is longer than ${limits.importLineBytes / 2 ** 20} MiB`;
    if (line.startsWith('<<<<<<<')) warn(`${place} starts a merge conflict. Both sides were read.`);
    if (line === '' || conflictMarker.test(line)) return undefined;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return line.startsWith('[') ? 'starts a JSON array' : 'is not valid JSON';
    }
    if (line.includes('\uFFFD'))
      warn(`${place} has characters that are not UTF-8 text. Each shows as \uFFFD.`);
    return visit(value, place);
  }
}
