import { isDeepStrictEqual } from 'node:util';
import type { Author } from '#core/loom/authorship/author.ts';
import type { CardChanges } from '#core/loom/cards/card-rules.ts';
import { cardOf, changeCard } from '#core/loom/cards/cards.ts';
import { updateNode } from '#core/loom/cards/rows.ts';
import { say } from '#shared/messages/say.ts';
import { importerName } from '#shared/vocabulary.ts';
import { nameOf, type Aspect } from './entry.ts';
import { fingerprint, type Baseline } from './records.ts';
import type { SourceItem } from './source.ts';

export const importedAuthor: Author = { kind: 'imported', name: importerName };

const wholeFields = ['title', 'body', 'priority', 'criteria', 'notBefore', 'due', 'result'] as const;

/** Closed work has a result, even where its source gives no reason. */
export function resultOf({ card }: SourceItem): string {
  return card.result ?? 'Closed';
}

export function cardBaseline(card: CardChanges, before?: Baseline): Pick<Baseline, 'fields' | 'labels'> {
  const said = wholeFields.filter((field) => card[field] !== undefined);
  return {
    fields: {
      ...before?.fields,
      ...Object.fromEntries(said.map((field) => [field, fingerprint(card[field])])),
    },
    labels: card.labels?.map(fingerprint) ?? before?.labels ?? [],
  };
}

/** A field follows the source unless it was edited in Telar. Labels do so one by one. */
export const cardAspect: Aspect = ({ db, entry, work, baseline, warn }) => {
  const source = { ...entry.item.card };
  // While the two sides disagree on whether it is closed, the result belongs to closing and reopening.
  if (!entry.item.closed || work.closed_at !== baseline.closedAt) source.result = undefined;
  const remember = cardBaseline(source, baseline);
  if (isDeepStrictEqual(remember, { fields: baseline.fields, labels: baseline.labels })) return undefined;

  const card = cardOf(db, work);
  const changes: CardChanges = {};
  for (const field of wholeFields) {
    const [before, here, there] = [baseline.fields[field], fingerprint(card[field]), remember.fields[field]];
    if (there === before || there === here) continue;
    const isUntouched = before === undefined ? !card[field] : here === before;
    if (isUntouched) Object.assign(changes, { [field]: source[field] });
    else warn(say('imports.changedTwice', { name: nameOf(entry), field }));
  }
  const labels = mergeSet(card.labels ?? [], source.labels, baseline.labels);
  if (labels) changes.labels = labels;
  if (Object.keys(changes).length === 0) return { remember };
  return { remember, apply: (call) => void changeCard(call, work, changes, { author: importedAuthor }) };
};

export const ticksAspect: Aspect = ({ entry: { item }, work, baseline }) => {
  const met = item.met?.map(fingerprint) ?? baseline.met;
  if (isDeepStrictEqual(met, baseline.met)) return undefined;
  const ticked = mergeSet(JSON.parse(work.ticked) as string[], item.met, baseline.met);
  return {
    remember: { met },
    apply: ticked && ((call) => void updateNode(call, work.id, { ticked: JSON.stringify(ticked) })),
  };
};

/** `here` with what the source added and without what it removed; undefined if that changes nothing. */
function mergeSet(here: string[], there: string[] | undefined, printsBefore: string[]): string[] | undefined {
  if (there === undefined) return undefined;
  const before = new Set(printsBefore);
  const kept = here.filter((value) => there.includes(value) || !before.has(fingerprint(value)));
  const added = there.filter((value) => !here.includes(value) && !before.has(fingerprint(value)));
  return kept.length < here.length || added.length > 0 ? [...kept, ...added] : undefined;
}
