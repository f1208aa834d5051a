import { basename } from 'node:path';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { linesOf } from '../files.ts';
import type { Warn } from '../warnings.ts';

/** Returns what is wrong with the value, if anything. */
export type LineVisitor = (value: unknown, place: Said) => Message | undefined;

const conflictMarker = /^(<{7}|={7}|\|{7}|>{7})/;

/** Visits each line of a JSON Lines file, on both sides of a merge conflict. Returns how many were bad. */
export async function readJsonLines(file: string, warn: Warn, visit: LineVisitor): Promise<number> {
  let number = 0;
  let bad = 0;
  // One stray byte must not cost the whole file.
  for await (const line of linesOf(file, { fatal: false })) {
    number += 1;
    const place = say('imports.line', { file: basename(file), number });
    const fault = visitLine(line.trim(), place);
    if (fault === undefined) continue;
    bad += 1;
    warn(say('imports.skipped', { subject: place, fault }));
  }
  return bad;

  function visitLine(line: string, place: Said): Message | undefined {
    if (Buffer.byteLength(line) > limits.importLineBytes)
      return say('imports.longer', { mebibytes: limits.importLineBytes / 2 ** 20 });
    if (line.startsWith('<<<<<<<')) warn(say('imports.conflict', { place }));
    if (line === '' || conflictMarker.test(line)) return undefined;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      return line.startsWith('[') ? say('imports.startsArray') : say('imports.notJson');
    }
    if (line.includes('\uFFFD')) warn(say('imports.badCharacters', { place }));
    return visit(value, place);
  }
}
