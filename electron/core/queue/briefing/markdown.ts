import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { unreviewedAuthors } from '#core/loom/authorship/ledger.ts';
import type { Revision } from '#core/loom/cards/cards.ts';

const lineBreak = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

/** Stored text is always quoted, so no line of it can pass for one of the briefing's own. */
export function quote(text: string): string {
  return text
    .trim()
    .split(lineBreak)
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
}

/** A labelled field, or nothing for an empty one. */
export function field(label: string, value: string | string[] | null | undefined): string[] {
  const text = Array.isArray(value) ? value.join(', ') : value?.trim();
  if (!text) return [];
  return [lineBreak.test(text) ? `${label}:\n${quote(text)}` : `${label}: ${text}`];
}

export function unreviewedMark(authors: string[]): string {
  return authors.length === 0 ? '' : ` [unreviewed, written by agent ${authors.slice(0, 3).join(', ')}]`;
}

/** Marks a card on which another agent wrote something that the owner has not read. */
export function cardMark({ db, actor }: ReadCall, id: string, { attribution }: Revision): string {
  const others = unreviewedAuthors(db, id, attribution).filter(
    (name) => actor.kind !== 'agent' || name !== actor.name,
  );
  return unreviewedMark(others);
}
