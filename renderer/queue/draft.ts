import type { Card } from '#shared/cards.ts';
import type { Input } from '#shared/operations/index.ts';

/** A work card as its form holds it: every field is the text in its box. */
export const emptyDraft = {
  title: '',
  body: '',
  priority: '2',
  labels: '',
  criteria: '',
  paths: '',
  notBefore: '',
  due: '',
};
export type Draft = typeof emptyDraft;
export type DraftField = keyof Draft;

const draftFields = Object.keys(emptyDraft) as DraftField[];

function split(text: string, separator: string): string[] {
  return text
    .split(separator)
    .map((entry) => entry.trim())
    .filter(Boolean);
}

export function draftOf(card: Card): Draft {
  return {
    title: card.title,
    body: card.body,
    priority: String(card.priority ?? emptyDraft.priority),
    labels: card.labels?.join(', ') ?? '',
    criteria: card.criteria?.join('\n') ?? '',
    paths: card.paths?.join('\n') ?? '',
    notBefore: card.notBefore?.slice(0, 10) ?? '',
    due: card.due?.slice(0, 10) ?? '',
  };
}

export function cardOf(draft: Draft): Pick<Input<'node.create'>, DraftField> {
  return {
    title: draft.title,
    body: draft.body,
    priority: Number(draft.priority),
    labels: split(draft.labels, ','),
    criteria: split(draft.criteria, '\n'),
    paths: split(draft.paths, '\n'),
    notBefore: draft.notBefore || undefined,
    due: draft.due || undefined,
  };
}

/** Only the fields that were typed in, so that a save leaves alone what others changed meanwhile. */
export function changesOf(base: Draft, mine: Draft): Partial<Input<'node.update'>> {
  const card = cardOf(mine);
  const edited = draftFields.filter((field) => mine[field] !== base[field]);
  return Object.fromEntries(edited.map((field) => [field, card[field] ?? null]));
}

/** The fields that both sides changed, each in its own way. */
export function clashesOf(base: Draft, mine: Draft, theirs: Draft): DraftField[] {
  return draftFields.filter((field) => new Set([base[field], mine[field], theirs[field]]).size === 3);
}
