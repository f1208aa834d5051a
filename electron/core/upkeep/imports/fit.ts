import { oneLine } from '#shared/fields.ts';
import { limits } from '#shared/limits.ts';
import { paragraphs, type Comment, type SourceItem } from './source.ts';
import type { Warn } from './warnings.ts';

const cutNote = '\n\n[Cut here. The rest is at the source.]';
const shortenedLine = 200;

/** Brings an item within the limits of a card. What does not fit a field moves to the body. */
export function fitItem(item: SourceItem, warn: Warn): SourceItem {
  const { id, card } = item;
  const overflow: string[] = [];

  function fitLine(field: string, text: string): string {
    const line = oneLine(text);
    if (line.length <= limits.lineCharacters) return line;
    warn(`${id}: its ${field} is longer than ${limits.lineCharacters} characters. All of it is in the body.`);
    overflow.push(text);
    return `${line.slice(0, shortenedLine).toWellFormed()}…`;
  }

  function fitList(field: string, texts: string[]): string[] {
    const lines = [...new Set(texts.map((text) => fitLine(field, text)))].filter(Boolean);
    if (lines.length > limits.listEntries) {
      warn(`${id}: a card holds ${limits.listEntries} of each list. Each further ${field} is in the body.`);
      overflow.push(lines.slice(limits.listEntries).join('\n'));
    }
    return lines.slice(0, limits.listEntries);
  }

  const status = item.closed || !item.status ? [] : [item.status];
  const title = fitLine('title', card.title) || id;
  const labels = card.labels && fitList('label', [...card.labels, ...status]);
  const criteria = card.criteria && fitList('criterion', card.criteria);
  const body = overflow.length === 0 ? card.body : paragraphs(...overflow, card.body ?? '');
  const result = card.result && fitText(card.result, `${id}: its result`, warn);
  return { ...item, card: { ...card, title, labels, criteria, body, result } };
}

export function fitComment({ author, text, date }: Comment, id: string, warn: Warn): Comment {
  return {
    author: oneLine(author).slice(0, shortenedLine) || 'unknown',
    text: fitText(text, `${id}: a comment`, warn),
    date,
  };
}

export function fitText(text: string, subject: string, warn: Warn): string {
  if (Buffer.byteLength(text) <= limits.textBytes) return text;
  warn(`${subject} is longer than ${limits.textBytes / 1024} KiB, and was cut there.`);
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(limits.textBytes - cutNote.length));
  return text.slice(0, read) + cutNote;
}
