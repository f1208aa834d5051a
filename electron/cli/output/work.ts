import type { LogLine } from '#shared/cards.ts';
import type { Output } from '#shared/operations/index.ts';
import { columns } from './print.ts';
import { indent, lines, listText, summaryCells, tableText, type Texts } from './text.ts';

function claimText({ work, lease, context }: Output<'work.claim'>): string {
  return `You hold ${work.id} until ${lease.expiresAt} (generation ${lease.generation}). Any call renews that.\n\n${context.text}`;
}

function lineText({ at, kind, author, text, why }: LogLine): string {
  return lines(`${at.slice(0, 16)}Z  ${kind}  ${author}`, indent(text), why && indent(`Why: ${why}`));
}

const stateText = ({ work }: Output<'work.release'>): string => `${work.id} is ${work.status}.`;

function closingText({ work, unblocked }: Output<'work.close'>): string {
  if (work.status === 'review')
    return `${work.id} is in review, until the owner or an independent session accepts it.`;
  return lines(stateText({ work }), unblocked.length > 0 && `That freed ${unblocked.join(', ')}.`);
}

export const workTexts: Texts = {
  'work.ready': (page) => tableText(page, 'No work is ready.', (item) => summaryCells(item, '')),
  'work.list': (page) =>
    tableText(page, 'No such work.', (item) => {
      const waiting = item.waitsFor && `waits for ${item.waitsFor}`;
      return summaryCells(item, item.ready ? 'ready' : item.holder ? `held by ${item.holder}` : waiting);
    }),
  'work.claim': claimText,
  'work.start': ({ similar = [], ...claimed }) =>
    lines(
      claimText(claimed),
      ...similar.map(({ id, title }) => `It looks like ${id}, which is not closed: ${title}`),
    ),
  'work.log': () => 'Logged.',
  'work.history': (page) =>
    listText(page, 'Nothing is logged yet.', (items) => items.map(lineText).join('\n')),
  'work.tick': ({ work }) => `${work.id}: ${work.met?.length} of ${work.criteria?.length} criteria are met.`,
  'work.release': stateText,
  'work.resume': stateText,
  'work.reopen': ({ work, stillCancelled }) =>
    lines(
      stateText({ work }),
      stillCancelled &&
        `Cancelled with it, and not reopened: ${stillCancelled.join(', ')}. Reopen those that you need.`,
    ),
  'work.hold': ({ work }) => `${work.id} is on hold until the owner lifts it.`,
  'work.close': closingText,
  'work.accept': closingText,
  'work.reject': stateText,
  'work.handoff': ({ work }) => `${work.id} now waits for the profile ${work.profile}.`,
  'work.cancel': ({ work, held, parts }) =>
    lines(
      `${work.id} is cancelled.`,
      parts && `Cancelled with it: ${parts.join(', ')}.`,
      held.length > 0 && `Now on hold: ${held.join(', ')}.`,
    ),
  'work.plan': ({ work, children }) => columns([work, ...children].map((item) => summaryCells(item))),
  'work.fork': ({ work }) => `Created ${work.id}, a copy of ${work.origin}.`,
  'context.get': ({ text }) => text,
  'session.prime': ({ text }) => text,
};
