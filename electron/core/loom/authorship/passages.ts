import { currentRevision, readRevision } from '#core/loom/cards/cards.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { card as cardSchema, type Card } from '#shared/cards.ts';
import type { Output } from '#shared/operations/index.ts';
import type { Passage } from '#shared/operations/loom/authorship.ts';
import { align } from './alignment.ts';
import { lastReview, shareOf, sharesOf } from './ledger.ts';
import { spansByUnit, textOf, writtenFields, type AttributedCard } from './spans.ts';

const fieldOrder = cardSchema.keyof().options;

/** A card's text in runs of one author, with what has gone since the last review in its place. */
export function authoredText(db: Reader, node: NodeRow): Output<'authorship.text'> {
  const { id, version } = node;
  const current = currentRevision(db, node);
  const reviewed = lastReview(db, id).version;
  const then = readRevision(db, id, reviewed || lastBeforeAgents(db, node)).card;
  const written = new Map([...writtenFields(then), ...writtenFields(current.card)]);
  const fields = fieldOrder
    .filter((field) => written.has(field))
    .map((field) => ({ field, passages: passagesOf(current, field, reviewed, textOf(then, field)) }));
  return { id, version, reviewedVersion: reviewed || undefined, shares: sharesOf(db, id), fields };
}

/** A card that was never reviewed is compared with what it said before an agent first edited it. */
function lastBeforeAgents(db: Reader, { id, version }: NodeRow): number {
  const byAgents = query
    .selectFrom('revisions')
    .select('version')
    .where('node', '=', id)
    .where('author_kind', '=', 'ai');
  const first = db.get(byAgents.orderBy('version'))?.version ?? 1;
  return first === 1 ? version : first - 1;
}

function passagesOf(
  current: AttributedCard,
  field: keyof Card,
  reviewed: number,
  oldText: string,
): Passage[] {
  const text = textOf(current.card, field);
  const units = spansByUnit(current, field);
  const removals = removalsFrom(oldText, text);
  const passages: Passage[] = [];
  for (let unit = 0; unit <= text.length; unit++) {
    const removed = removals.get(unit);
    if (removed !== undefined) passages.push({ text: removed, removed: true });
    if (unit === text.length) break;
    const [, kind = 'telar', name, version = 0] = units[unit] ?? [];
    const share = shareOf(kind, version <= reviewed);
    const author = share && name;
    const last = passages.at(-1);
    if (last && !last.removed && last.share === share && last.author === author) last.text += text[unit];
    else passages.push({ text: text.charAt(unit), share, author });
  }
  return passages;
}

/** What `before` lost, by the place in `after` where it stood. */
function removalsFrom(before: string, after: string): Map<number, string> {
  const removals = new Map<number, string>();
  const runs = align(before, after).sort((a, b) => a.before - b.before);
  let [read, place] = [0, 0];
  for (const run of [...runs, { before: before.length, after: after.length, length: 0 }]) {
    const lost = before.slice(read, Math.max(read, run.before));
    if (lost.trim() !== '') removals.set(place, (removals.get(place) ?? '') + lost);
    read = Math.max(read, run.before + run.length);
    place = run.after + run.length;
  }
  return removals;
}
