import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import type { Reader } from '#db/store.ts';
import { shortened } from '#shared/shortened.ts';

const resultKept = 4000;

/** History is read by anyone, so it has no word of a confidential work but the owner's own. */
export function commitMessageOf(db: Reader, id: string, given: string | undefined): string {
  const work = requireNode(db, id);
  const { title, result = '' } = cardOf(db, work);
  const words = given ?? (work.confidential ? id : `${title}\n\n${shortened(result, resultKept)}`);
  const trailer = `Telar-Work: ${id}`;
  // A message that comes back from a preview has its trailer already.
  const lines = words
    .replaceAll('\0', '')
    .split(/\r?\n/)
    .filter((line) => line.trim() !== trailer);
  return `${lines.join('\n').trim()}\n\n${trailer}\n`;
}
