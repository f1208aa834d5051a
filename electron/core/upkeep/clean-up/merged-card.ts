import {
  entriesOf,
  gather,
  spansByUnit,
  writtenFields,
  type AttributedCard,
  type Attribution,
} from '#core/loom/authorship/spans.ts';
import type { Card } from '#shared/cards.ts';
import type { Terms } from './merge-terms.ts';
import type { MergeTexts } from './merge-texts.ts';
import { byTelar, interleaved, interleavedText, joined, type Piece } from './pieces.ts';

type Field = keyof Card;

const unitedLists = new Set<Field>(['labels', 'criteria', 'paths', 'hosts', 'match', 'safe', 'secrets']);
const joinedTexts = new Set<Field>([
  'body',
  'access',
  'usage',
  'state',
  'when',
  'onFailure',
  'why',
  'verification',
]);

/**
 * The card of `keep` with all that `retired` says, each character still its author's. What cannot be joined, such
 * as a second title, or may not come into force, goes at the end of the body.
 */
export function mergedCard(
  keep: AttributedCard,
  retired: AttributedCard,
  retiredId: string,
  { choices, withheld }: Terms,
  { heading, notInForce, labels }: MergeTexts,
): AttributedCard {
  const pieces = new Map(writtenFields(keep.card).map(([field]) => [field, piecesOf(keep, field)]));
  const isWork = keep.card.priority !== undefined;
  const aside: Piece[] = [];
  const setAside = (field: Field, entries: Piece[], remark = ''): void =>
    void aside.push(
      ...entries.map((entry) => joined([byTelar(`- ${labels[field] ?? field}${remark}: `), entry])),
    );

  for (const [field] of writtenFields(retired.card)) {
    const own = pieces.get(field) ?? [];
    const theirs = piecesOf(retired, field);
    const unsaid = theirs.filter(({ text }) => !own.some((piece) => piece.text === text));
    // The outcome of work belongs to its own closing.
    if (isWork && (field === 'result' || field === 'verification')) setAside(field, unsaid);
    else if (field === 'steps') pieces.set(field, interleaved(own, theirs));
    else if (own.length === 0 || unitedLists.has(field) || field === 'check')
      pieces.set(field, [...own, ...unsaid]);
    else if (joinedTexts.has(field)) pieces.set(field, [interleavedText(joined(own), joined(theirs))]);
    else setAside(field, unsaid);
  }
  for (const field of ['paths', 'safe', 'check'] as const) {
    const { out, kept = [] } = Object.groupBy(pieces.get(field) ?? [], ({ text }) =>
      withheld[field]?.includes(text) ? 'out' : 'kept',
    );
    if (out === undefined) continue;
    setAside(field, out, field === 'paths' ? '' : `, ${notInForce}`);
    pieces.set(field, kept);
  }
  const checks = pieces.get('check') ?? [];
  if (checks.length === 0) pieces.delete('check');
  if (checks.length > 1) pieces.set('check', [joined(checks.map(inParentheses), ' && ')]);
  if (aside.length > 0) {
    const section = joined([byTelar(`${heading(retiredId)}\n`), ...aside], '\n');
    pieces.set('body', [joined([...(pieces.get('body') ?? []), section], '\n\n')]);
  }
  const chosen = Object.entries(choices).filter(([, value]) => value !== undefined);
  return assemble({ ...keep.card, ...Object.fromEntries(chosen) }, pieces);
}

/** A comment or a here-document would swallow a parenthesis on its last line. */
function inParentheses(command: Piece): Piece {
  const opening = command.text.startsWith('(') ? '( ' : '(';
  return joined([byTelar(opening), command, byTelar(/[#\n]/.test(command.text) ? '\n)' : ')')]);
}

function piecesOf(source: AttributedCard, field: Field): Piece[] {
  const units = spansByUnit(source, field);
  let start = 0;
  return entriesOf(source.card, field).map((text) => {
    start += text.length + 1;
    return { text, units: units.slice(start - text.length - 1, start - 1) };
  });
}

function assemble(base: Card, pieces: Map<Field, Piece[]>): AttributedCard {
  const card = { ...base };
  const attribution: Attribution = {};
  for (const [field, entries] of pieces) {
    const texts = entries.map(({ text }) => text);
    Object.assign(card, { [field]: Array.isArray(base[field]) ? texts : texts.join('') });
    const { units } = joined(entries, '\n');
    if (entries.length > 0) attribution[field] = gather(card, field, (unit) => units[unit]);
  }
  return { card, attribution };
}
