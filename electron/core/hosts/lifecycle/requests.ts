import { shortened } from '#shared/shortened.ts';

const titleCharacters = 72;

/**
 * A title from what a user asked, or nothing for words such as "yes, go on" and for what a host put in. People
 * paste keys into requests, so a long word with a digit in it is left out, and no word is cut in two.
 */
export function titleOf(request: string): string | undefined {
  const [line = ''] = request
    .replace(/^"(.*)"$/s, '$1')
    .replaceAll(/<(\w[\w-]*)>.*?<\/\1>/gs, '')
    .trim()
    .split(/\n|(?<=\S{3}[.!?]) (?=\p{Lu})/u, 1);
  if (line.startsWith('<') || isAssent(line)) return undefined;
  let title = '';
  for (const word of line.replace(/[.:]$/, '').split(/[\s\p{C}]+/u)) {
    const longer = `${title} ${looksLikeKey(word) ? '…' : word}`.trim();
    if (longer.length > titleCharacters) return title === '' ? shortened(word, titleCharacters) : `${title}…`;
    title = longer;
  }
  return title || undefined;
}

const assent = new Set(
  'yes y ok okay sure please go on ahead do it that continue thanks sí si vale sigue adelante hazlo gracias'.split(
    ' ',
  ),
);

function isAssent(line: string): boolean {
  return (line.toLowerCase().match(/\p{L}+/gu) ?? []).every((word) => assent.has(word));
}

function looksLikeKey(word: string): boolean {
  return /:\/\/[^/]*@/.test(word) || (word.match(/[\w+=-]{16,}/g) ?? []).some((part) => /\d/.test(part));
}

/** Whether an agent's last message is a question. That may be followed by the answers to choose from. */
export function asksSomething(message = ''): boolean {
  const lines = message.split('\n').filter((line) => line.trim() !== '');
  const last = lines.findLast((line) => !/^\s*([-*•]|\w[.)])\s/.test(line));
  return [last, lines.at(-1)].some((line) => /[?？][*_)"”]*(\s|$)/.test(line ?? ''));
}
