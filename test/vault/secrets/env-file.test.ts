import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseEnv } from '#core/vault/secrets/env-file.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { stockedLoom } from '#test/vault/stocked.ts';

const file = [
  '# The shop',
  'PLAIN=abc#def=1',
  '',
  '  export SPACED = two words   # a comment',
  String.raw`DOUBLE="say \"hi\" # here\nand C:\dir" # a comment`,
  "SINGLE='as it is: \\n ${HOME} \"'",
  'PEM="-----BEGIN KEY-----',
  'AAAA=BBBB',
  '-----END KEY-----"',
  'LAST=ñ',
].join('\n');

test.each([
  ['LF', file],
  ['CRLF', `${file.replaceAll('\n', '\r\n')}\r\n`],
  ['CR', file.replaceAll('\n', '\r')],
])('quotes, export, comments and values of several lines are read, with %s', (_endings, text) => {
  const { values, warnings } = parseEnv(text);
  expect(Object.fromEntries(values)).toEqual({
    PLAIN: 'abc#def=1',
    SPACED: 'two words',
    DOUBLE: 'say "hi" # here\nand C:\\dir',
    SINGLE: 'as it is: \\n ${HOME} "',
    PEM: '-----BEGIN KEY-----\nAAAA=BBBB\n-----END KEY-----',
    LAST: 'ñ',
  });
  expect(warnings).toEqual([]);
});

test('a broken line is named by its number, is never quoted, and spoils no other', () => {
  const { values, warnings } = parseEnv('A="one\ntwo"\nhunter2\nB="open\nC="closed"\nD= # none\nC=${A}/x');
  expect(Object.fromEntries(values)).toEqual({ A: 'one\ntwo', C: '${A}/x' });
  expect(warnings).toEqual([
    'Line 3: it is not NAME=value, and was skipped.',
    'Line 4: the quotes of B do not enclose its value, so it was skipped.',
    'Line 6: D is empty, and was skipped.',
    'Line 7: C refers to another variable, and is taken as it is written.',
    'Line 7: C is given again, and this later value is used.',
  ]);
});

test('an import stores, rotates and lists, and its dry run changes nothing', async () => {
  const { owner, agent, resource } = await stockedLoom();
  const path = join(
    scratchFolder({ '.env': '\uFEFFTOKEN=rotated-value\nNEW=a-new-value\nPORT=80\n' }),
    '.env',
  );
  const report = {
    added: ['NEW', 'PORT'],
    rotated: ['TOKEN'],
    warnings: ['PORT is too short to be masked anywhere.'],
  };
  expect(await owner('secret.import', { path, dryRun: true })).toMatchObject(report);
  expect(await owner('secret.import', { path, resource })).toMatchObject(report);
  expect(await agent('secret.get', { name: 'NEW' })).toEqual({ value: 'a-new-value' });
  expect(await owner('secret.import', { path, secrets: ['NEW'] })).toMatchObject({
    added: [],
    unchanged: ['NEW'],
  });
});

test.each([
  ['UTF-16 without its mark', Buffer.from('A=value', 'utf16le'), 'not UTF-8'],
  ['too large', 'A=b\n'.repeat(300_000), 'larger than 1 MiB'],
])('a file that is %s is refused by name', async (_fault, content, cause) => {
  const { owner } = await stockedLoom();
  const path = join(scratchFolder({ '.env': content }), '.env');
  expect((await owner.fails('secret.import', { path })).message).toContain(cause);
});
