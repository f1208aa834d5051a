import { setImmediate } from 'node:timers/promises';
import type { Author } from './author.ts';
import { surroundings, type Passage } from './passage.ts';
import { edge, isCommon, tellingIn, type Print, type Span } from './text.ts';

/**
 * What makes a stretch of equal lines the same lines, and no coincidence:
 * - `line`: one of those that are sought tells its place.
 * - `place`: it has a line that tells its place on either side.
 * - `block`: it has several of those that are sought, not counting common ones.
 */
export type Proof = 'line' | 'place' | 'block';

export const anyProof: Proof[] = ['line', 'place', 'block'];

/** A passage that a file's lines may come from, and the proofs of which one will do. */
export interface Source extends Passage {
  proofs: Proof[];
}

const shortestBlock = 3;
/** A line that repeats is tried at so many places. Its neighbours find the rest. */
const mostPlaces = 12;
const linesInSlice = 20_000;

/**
 * Finds the authors of the `sought` lines of a file, by their positions. Each takes that of the source whose
 * surroundings agree furthest with its own, and between equals that of the first.
 */
export async function recall(
  file: Print[],
  sought: Set<number>,
  sources: Source[],
): Promise<Map<number, Author>> {
  const found = new Map<number, Author>();
  if (sought.size === 0 || sources.length === 0) return found;
  const prints = [edge, ...file, edge];
  const isSought = (at: number): boolean => sought.has(at - 1);
  const telling = tellingIn(file).add(edge);
  const places = placesNear(prints, sought);
  const agreements = new Map<number, number>();

  let compared = 0;
  for (const source of sources) {
    for (const { start, end, shift } of equalStretches(prints, places, source.prints)) {
      const positions = Array.from({ length: end - start }, (_, offset) => start + offset);
      const tells = positions.filter((at) => telling.has(prints[at] ?? edge));
      const weight = positions.filter((at) => isSought(at) && !isCommon(prints[at] ?? edge)).length;
      const isWholeFile = end - start === prints.length;
      const isProven =
        (source.proofs.includes('line') && tells.some(isSought)) ||
        (source.proofs.includes('block') && weight + Number(isWholeFile) >= shortestBlock);
      const isPlaced = (at: number): boolean =>
        source.proofs.includes('place') && (tells[0] ?? at) < at && at < (tells.at(-1) ?? at);

      for (const at of positions) {
        const author = source.authors[at - shift] ?? null;
        if (author === null || !isSought(at) || !(isProven || isPlaced(at))) continue;
        const agreement =
          Math.min(at - start, surroundings.least) + Math.min(end - 1 - at, surroundings.least);
        if (agreement <= (agreements.get(at) ?? -1)) continue;
        agreements.set(at, agreement);
        found.set(at - 1, author);
      }
      compared += end - start;
      if (compared > linesInSlice) compared = await setImmediate(0);
    }
    compared += source.prints.length;
    if (compared > linesInSlice) compared = await setImmediate(0);
  }
  return found;
}

/** Where the lines that are not common stand, among those that are sought and their surroundings. */
function placesNear(prints: Print[], sought: Set<number>): Map<Print, number[]> {
  const isNear = new Uint8Array(prints.length);
  for (const line of sought)
    isNear.fill(1, Math.max(0, line + 1 - surroundings.widest), line + 2 + surroundings.widest);
  const places = new Map<Print, number[]>();
  for (const [at, print] of prints.entries()) {
    if (!isNear[at] || isCommon(print)) continue;
    const known = places.get(print);
    if (known === undefined) places.set(print, [at]);
    else if (known.length < mostPlaces) known.push(at);
  }
  return places;
}

/** Each longest stretch of `prints` that the source has too, `shift` lines earlier. */
function* equalStretches(
  prints: Print[],
  places: Map<Print, number[]>,
  source: Print[],
): Generator<Span & { shift: number }> {
  const [reached, tried] = [new Map<number, number>(), new Map<Print, number>()];
  for (const [position, print] of source.entries()) {
    const [candidates, times] = [places.get(print), tried.get(print) ?? 0];
    if (candidates === undefined || times >= mostPlaces) continue;
    tried.set(print, times + 1);
    for (const at of candidates) {
      const shift = at - position;
      if (at < (reached.get(shift) ?? 0)) continue;
      let [start, end] = [at, at + 1];
      while (start > 0 && prints[start - 1] === source[start - 1 - shift]) start--;
      while (end < prints.length && prints[end] === source[end - shift]) end++;
      reached.set(shift, end);
      yield { start, end, shift };
    }
  }
}
