import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { findNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { isShownTo } from '#core/loom/confidentiality/visibility.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { closeInFiles } from './by-files.ts';
import { closeInWords, tellingWords, wordsSharedWith } from './by-words.ts';

const mostEntries = 3;
const leastScore = 0.12;
/** One word in common is chance. */
const fewestWords = 2;

export interface Related {
  work: NodeRow;
  /** What the two have in common. */
  paths: string[];
  words: string[];
}

/** The closed work that is nearest to a work, though nobody linked them. `known` are ids that need no mention. */
export function relatedTo({ db, actor }: ReadCall, work: NodeRow, known: ReadonlySet<string>): Related[] {
  const card = cardOf(db, work);
  const project = work.project ?? latestLease(db, work.id)?.project ?? '';
  const telling = tellingWords(db, card);
  const [byWords, byFiles] = [closeInWords(db, work, project, telling), closeInFiles(db, work.id, card)];
  const scoreOf = (id: string): number => (byWords.get(id) ?? 0) + (byFiles.get(id)?.score ?? 0);
  const candidates = [...new Set([...byWords.keys(), ...byFiles.keys()])]
    .filter((id) => !known.has(id) && scoreOf(id) >= leastScore)
    .sort((a, b) => scoreOf(b) - scoreOf(a));

  // To be shown a confidential card unasked would make all that the session then writes confidential.
  const mayBeShown = (other: NodeRow): boolean =>
    other.status === 'closed' &&
    other.cancelled === 0 &&
    (other.project ?? project) === project &&
    other.confidential <= work.confidential &&
    isShownTo(actor, other);

  const related: Related[] = [];
  for (const id of candidates) {
    const other = findNode(db, id);
    if (other === undefined || !mayBeShown(other)) continue;
    const paths = byFiles.get(id)?.paths ?? [];
    const words = wordsSharedWith(db, other, telling);
    if (paths.length > 0 || words.length >= fewestWords) related.push({ work: other, paths, words });
    if (related.length === mostEntries) break;
  }
  return related;
}
