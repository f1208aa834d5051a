import { basename } from 'node:path';
import { textOf } from '#core/kernel/disk/user-file.ts';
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
  for await (const bytes of linesOf(file)) {
    number += 1;
    const place = `${basename(file)}, line ${number}`;
    const fault = visitLine(bytes, place);
    if (fault === undefined) continue;
    bad += 1;
    warn(`${place} ${fault}, so it was skipped.`);
  }
  return bad;

  function visitLine(bytes: Buffer, place: string): string | undefined {
    if (bytes.length > limits.importLineBytes)
      return `is longer than ${limits.importLineBytes / 2 ** 20} MiB`;
    const line = textOf(bytes)?.trim();
    if (line === undefined) return 'is not UTF-8 text';
    if (line.startsWith('<<<<<<<')) warn(`${place} starts a merge conflict. Both sides were read.`);
    if (line === '' || conflictMarker.test(line)) return undefined;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return line.startsWith('[') ? 'starts a JSON array' : 'is not valid JSON';
    }
    return visit(value, place);
  }
}
