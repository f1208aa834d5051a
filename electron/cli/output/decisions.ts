import type { Decision } from '#shared/operations/queue/decisions.ts';
import { indent, lines, listText, type Texts } from './text.ts';

function decisionText({ id, kind, text, why, at, work, workTitle, rule }: Decision): string {
  return lines(
    `${id}  ${at.slice(0, 10)}  ${kind} on ${work}: ${workTitle}${rule ? ` (now ${rule})` : ''}`,
    indent(text),
    why && indent(`${kind === 'answer' ? 'Asked' : 'Why'}: ${why}`),
  );
}

export const decisionTexts: Texts = {
  'decision.list': (page) => listText(page, 'There are none.', (items) => items.map(decisionText).join('\n')),
  'decision.rule': ({ rule }) => `${rule.id} is in force: ${rule.title}`,
};
