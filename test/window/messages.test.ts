import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codeNames } from '#renderer/ui/messages/codes.ts';
import { templatesOf } from '#renderer/ui/messages/words.ts';
import { errorCodes } from '#shared/errors.ts';
import { english } from '#shared/messages/say.ts';
import { placeholder } from '#shared/wording.ts';

const root = join(import.meta.dirname, '../..');
const keys = [...english.keys()];
const namesIn = (template = '') =>
  [...new Set([...template.matchAll(placeholder)].map(([, name]) => name))].toSorted();
// After an article, "telar" is the Spanish for loom.
const command = /(?<!\b(?:[Ee]l|del|un|[Ee]ste|otro) )\btelar [a-z]|(^|\s)--[a-z]/;
const hasWords = (template) => /[a-z]{2} [a-z]{2}/i.test(template.replaceAll(placeholder, '#'));

test('every key has its Spanish, with the same values and with advice where English has it', () => {
  const faults = keys.filter((key) => {
    const [core, en, es] = [english.get(key), templatesOf(key, 'en'), templatesOf(key, 'es')];
    if (!core || !en || !es) return true;
    const given = namesIn(`${core.text} ${core.advice}`);
    return (
      (es.text === en.text && hasWords(en.text)) ||
      namesIn(es.text).join() !== namesIn(core.text).join() ||
      namesIn(en.text).join() !== namesIn(core.text).join() ||
      (en.advice === undefined) !== (es.advice === undefined) ||
      namesIn(es.advice).join() !== namesIn(en.advice).join() ||
      namesIn(en.advice).some((name) => !given.includes(name))
    );
  });
  expect(faults).toEqual([]);
});

test('every error code has a name in both languages', () => {
  expect(
    errorCodes.filter((code) => !codeNames[code]?.es || codeNames[code].es === codeNames[code].en),
  ).toEqual([]);
});

test('the window names a command or a flag only where nothing else can help', () => {
  const teaching = keys.filter((key) =>
    ['en', 'es'].some((language) => command.test(Object.values(templatesOf(key, language) ?? {}).join(' '))),
  );
  // The first is about gh, and the second is shown when there is no core for the window to ask.
  expect(teaching).toEqual(['imports.firstPageOnly', 'server.keepsCrashing']);
});

test('no key is left that nothing says', () => {
  const files = globSync('{shared,db,electron,renderer}/**/*.{ts,tsx}', { cwd: root });
  const source = files.map((file) => readFileSync(join(root, file), 'utf8')).join('\n');
  const isSaid = (key) =>
    source.includes(`'${key}'`) ||
    (key.startsWith('validation.') && source.includes(`'${key.split('.')[1]}'`));
  expect(keys.filter((key) => !isSaid(key))).toEqual([]);
});
