import { tableText, type Texts } from './text.ts';

export const journalTexts: Texts = {
  'audit.verify': ({ ok, entries, brokenAt }) =>
    ok
      ? `The journal is sound: ${entries} entries.`
      : `Entry ${brokenAt} of the journal was changed or removed.`,
  'audit.list': (page) =>
    tableText(page, '', ({ seq, at, actor, session, operation, outcome, ids }) => [
      String(seq),
      at,
      session ?? actor,
      operation,
      outcome,
      ids.slice(0, 5).join(' '),
    ]),
};
