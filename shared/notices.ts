import type { Notice } from './events.ts';

export function noticeLines({ notices = [] }: { notices?: Notice[] }): string[] {
  return notices.map(({ kind, text, work, author }) =>
    kind === 'note'
      ? `\nA note${work ? ` on ${work}` : ''}, from ${author}:\n${text.replaceAll(/^(?=.)/gm, '  ')}`
      : `\nWarning: ${text}`,
  );
}
