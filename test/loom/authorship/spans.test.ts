import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { align } from '#core/loom/authorship/alignment.ts';
import { attribute, countCharacters, spansByUnit, textOf } from '#core/loom/authorship/spans.ts';

/** The characters that count as the editor's. */
function credited(before: string | string[], after: string | string[]) {
  const field = Array.isArray(before) ? 'steps' : 'body';
  const [old, card] = [before, after].map((value) => ({ title: 'T', body: '', [field]: value }));
  const first = { card: old, attribution: attribute(old, { kind: 'ai', name: 'a' }, 1) };
  const attribution = attribute(card, { kind: 'human', name: 'Owner' }, 2, first);
  const units = spansByUnit({ card, attribution }, field);
  return textOf(card, field).replaceAll(/[^]/g, (unit, index) => (units[index]?.[1] === 'human' ? unit : ''));
}

const prose = (count: number, from = 0) =>
  Array.from({ length: count }, (_, n) => `The line w${from + n} is of the text.`).join(' ');

test.each([
  ['a comma', 'Stop then think', 'Stop, then think', ','],
  ['a letter', 'Run the migraton now', 'Run the migration now', 'i'],
  ['an accent', 'Revisa la configuracion', 'Revisa la configuración', 'ó'],
  ['a word for another', 'Use the staging server', 'Use the production server', 'production'],
  ['an emoji', 'Ship 🧵 now', 'Ship 🧶 now', '🧶'],
  ['a deletion', 'Do not push on Fridays', 'Do push on Fridays', ''],
  [
    'a rewrite that shares small words',
    'Always check the locks',
    'Nobody reads the manuals',
    'Nobody reads the manuals',
  ],
  ['an entry of a list', ['Build', 'Ship'], ['Build', 'Test', 'Ship'], 'Test'],
  [
    'a change of order',
    ['Build the whole application', 'Ship it to the customers'],
    ['Ship it to the customers', 'Build the whole application'],
    '',
  ],
])('%s', (_, before, after, expected) => {
  expect(credited(before, after)).toBe(expected);
});

test('a long addition, or a fix in each of many sentences, takes nothing else from the first author', () => {
  const added = `${prose(2000, 5000)} `;
  expect(credited(`${prose(50)} End.`, `${prose(50)} ${added}End.`)).toBe(added);
  expect(credited(prose(3000), prose(3000).replaceAll(' is', ', is'))).toBe(','.repeat(3000));
});

test('whatever the edit, what is kept is the same text and every character has one author', async () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'bc', ' ', '. ', '\n', '\r\n', '🧵', 'é', 'A whole sentence that may move. '),
    maxLength: 30,
  });
  await fc.assert(
    fc.property(text, text, (before, after) => {
      for (const { before: from, after: to, length } of align(before, after)) {
        expect(after.slice(to, to + length)).toBe(before.slice(from, from + length));
      }
      const [old, card] = [before, after].map((body) => ({ title: 'T', body }));
      const author = { kind: 'ai', name: 'a' } as const;
      const { body = [] } = attribute(card, author, 2, { card: old, attribution: attribute(old, author, 1) });
      expect(body.reduce((sum, [length]) => sum + length, 0)).toBe(countCharacters(after));
      expect(body.filter(([, kind]) => kind !== 'ai')).toEqual([]);
    }),
  );
});
