import { oneLine } from '#shared/fields.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';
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
    warn(say('imports.longLine', { id, field, limit: limits.lineCharacters }));
    overflow.push(text);
    return `${line.slice(0, shortenedLine).toWellFormed()}…`;
  }

  function fitList(field: string, texts: string[]): string[] {
    const lines = [...new Set(texts.map((text) => fitLine(field, text)))].filter(Boolean);
    if (lines.length > limits.listEntries) {
      warn(say('imports.longList', { id, limit: limits.listEntries, field }));
      overflow.push(lines.slice(limits.listEntries).join('\n'));
    }
    return lines.slice(0, limits.listEntries);
  }

  const status = item.closed || !item.status ? [] : [item.status];
  const title = fitLine('title', card.title) || id;
  const labels = card.labels && fitList('label', [...card.labels, ...status]);
  const criteria = card.criteria && fitList('criterion', card.criteria);
  const body = overflow.length === 0 ? card.body : paragraphs(...overflow, card.body ?? '');
  const result = card.result && fitText(card.result, say('imports.itsResult', { id }), warn);
  return { ...item, card: { ...card, title, labels, criteria, body, result } };
}

export function fitComment({ author, text, date }: Comment, id: string, warn: Warn): Comment {
  return {
    author: oneLine(author).slice(0, shortenedLine) || 'unknown',
    text: fitText(text, say('imports.aComment', { id }), warn),
    date,
  };
}

export function fitText(text: string, subject: Said, warn: Warn): string {
  if (Buffer.byteLength(text) <= limits.textBytes) return text;
  warn(say('imports.cut', { subject, kibibytes: limits.textBytes / 1024 }));
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(limits.textBytes - cutNote.length));
  return text.slice(0, read) + cutNote;
}
