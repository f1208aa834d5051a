import { telarAuthor } from '#core/loom/authorship/author.ts';
import {
  entriesOf,
  gather,
  spansByUnit,
  writtenFields,
  type AttributedCard,
  type Attribution,
  type Span,
} from '#core/loom/authorship/spans.ts';
import type { Card } from '#shared/cards.ts';

type Field = keyof Card;

/** A text, or an entry of a list, with the author of each of its UTF-16 units. */
interface Piece {
  text: string;
  units: (Span | undefined)[];
}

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
 * as a second title or a second list of steps, goes at the end of the body.
 */
export function mergedCard(keep: AttributedCard, retired: AttributedCard, retiredId: string): AttributedCard {
  const pieces = new Map(writtenFields(keep.card).map(([field]) => [field, piecesOf(keep, field)]));
  const isWork = keep.card.priority !== undefined;
  const aside: Piece[] = [];
  const setAside = (field: Field, entries: Piece[]): void =>
    void aside.push(...entries.map((entry) => joined([byTelar(`- ${field}: `), entry])));

  for (const [field] of writtenFields(retired.card)) {
    const own = pieces.get(field) ?? [];
    const theirs = piecesOf(retired, field);
    const isSaid = ({ text }: Piece): boolean =>
      own.some((piece) =>
        joinedTexts.has(field) ? `\n\n${piece.text}\n\n`.includes(`\n\n${text}\n\n`) : piece.text === text,
      );
    const unsaid = theirs.filter((piece) => !isSaid(piece));
    if (unsaid.length === 0) continue;
    // The outcome of work belongs to its own closing.
    if (isWork && (field === 'result' || field === 'verification')) setAside(field, theirs);
    else if (own.length === 0 || unitedLists.has(field)) pieces.set(field, [...own, ...unsaid]);
    else if (joinedTexts.has(field)) pieces.set(field, [joined([...own, ...unsaid], '\n\n')]);
    else setAside(field, theirs);
  }
  // Paths hold a rule back until such a file is touched, and one of the two applied to all work.
  if ([keep, retired].some(({ card }) => card.always && !card.paths?.length)) {
    setAside('paths', pieces.get('paths') ?? []);
    pieces.set('paths', []);
  }
  if (aside.length > 0) {
    const section = joined([byTelar(`Merged from ${retiredId}:\n`), ...aside], '\n');
    pieces.set('body', [joined([...(pieces.get('body') ?? []), section], '\n\n')]);
  }
  return assemble({ ...keep.card, ...stricterChoices(keep.card, retired.card) }, pieces);
}

function stricterChoices(keep: Card, retired: Card): Partial<Card> {
  const choices = {
    priority: keep.priority && Math.min(keep.priority, retired.priority ?? keep.priority),
    due: [keep.due, retired.due].filter((due) => due !== undefined).sort()[0],
    profile: keep.profile ?? retired.profile,
    environment:
      retired.environment === 'production' ? 'production' : (keep.environment ?? retired.environment),
    always: keep.always || retired.always,
    exclusive: keep.exclusive || retired.exclusive,
  };
  return Object.fromEntries(Object.entries(choices).filter(([, value]) => value !== undefined));
}

function piecesOf(source: AttributedCard, field: Field): Piece[] {
  const units = spansByUnit(source, field);
  let start = 0;
  return entriesOf(source.card, field).map((text) => {
    start += text.length + 1;
    return { text, units: units.slice(start - text.length - 1, start - 1) };
  });
}

function byTelar(text: string): Piece {
  return {
    text,
    units: Array.from({ length: text.length }, () => [1, telarAuthor.kind, telarAuthor.name, 0]),
  };
}

function joined(pieces: Piece[], separator = ''): Piece {
  const parts = pieces.flatMap((piece, index) => (index === 0 ? [piece] : [byTelar(separator), piece]));
  return { text: parts.map(({ text }) => text).join(''), units: parts.flatMap(({ units }) => units) };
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
