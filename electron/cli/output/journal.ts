import { columns } from './print.ts';
import { indent, lines, tableText, type Texts } from './text.ts';

export const journalTexts: Texts = {
  'audit.verify': ({ ok, entries, brokenAt }) =>
    ok
      ? `The journal is sound: ${entries} entries.`
      : `Entry ${brokenAt} of the journal was changed or removed.`,
  'audit.list': (page) =>
    tableText(page, 'No entry matches.', ({ seq, at, actor, session, operation, outcome, ids, tried }) => [
      String(seq),
      at,
      session ?? actor,
      operation,
      outcome,
      tried ?? ids.slice(0, 5).join(' '),
    ]),
  'audit.get': ({ seq, at, actor, session, operation, outcome, ids, tried, reasons = [], read, omitted }) =>
    lines(
      [seq, at, session ?? actor, operation, outcome, ...ids].join('  '),
      tried && `It tried: ${tried}`,
      ...reasons.map(({ code, message }) => indent(`${code}: ${message}`)),
      session && (read.length === 0 ? 'It had been given nothing to read.' : 'It had read:'),
      indent(
        columns(
          read.map(({ id, version, outdated, compacted, title }) => [
            id,
            `version ${version}`,
            [outdated && 'outdated', compacted && 'compacted'].filter(Boolean).join(', '),
            title,
          ]),
        ),
      ),
      omitted.length > 0 && `Its last briefing left out: ${omitted.join(', ')}`,
    ),
};
