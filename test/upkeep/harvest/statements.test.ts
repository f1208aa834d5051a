import { expect, test } from 'vitest';
import { readStatements } from '#core/upkeep/harvest/statements.ts';

const titlesOf = (markdown: string) => [...readStatements(markdown)].map(({ title }) => title);

test.each([
  ['an imperative', 'The app sells shoes. Run the linter first.', ['Run the linter first.']],
  ['an obligation', 'Every query **must** have an [index](x.md).', ['Every query must have an index.']],
  [
    'an order after its condition',
    'If a test fails, stop the release.',
    ['If a test fails, stop the release.'],
  ],
  ['one rule a line', 'Use tabs\nNever push to main', ['Use tabs', 'Never push to main']],
  [
    'a wrapped sentence',
    'Keep secrets, e.g. API keys, out of\nGit.',
    ['Keep secrets, e.g. API keys, out of Git.'],
  ],
  [
    'a label above a list',
    '**Never:**\n\n- secrets in logs\n- Force push',
    ['Never: secrets in logs', 'Never: Force push'],
  ],
  ['a heading that bans', "## Don't\n- Edit the lockfile", ["Don't: Edit the lockfile"]],
  [
    'a ban late in a heading',
    '## Acciones prohibidas\n- Subir claves',
    ['Acciones prohibidas: Subir claves'],
  ],
  ['a ban that ends in a full stop', 'Do none of these.\n- Skip tests', ['Do none of these: Skip tests']],
  ['a no-break space', '-\u00A0Use tabs\n-\u00A0pin versions', ['Use tabs', 'pin versions']],
  ['a nested list', '- Avoid:\n  - globals\n- The sky is blue', ['Avoid: globals']],
  ['a list of conventions', '## Conventions\n- kebab-case for file names', ['kebab-case for file names']],
  ['a table', '|a|b|\n|-|-|\n|dev|Run the app|\n|prod|Never seed it|', ['prod — Never seed it']],
  ['a table of rules', '|Rule|Why|\n|-|-|\n|Keep it small|Review|', ['Keep it small — Review']],
  ['a sign that bans', '- ❌ Force-pushing to main', ['❌ Force-pushing to main']],
  ['a ban with no "not"', 'Under no circumstances restart both.', ['Under no circumstances restart both.']],
  ['an alert', '> [!WARNING]\n> Back up first.', ['Back up first.']],
  ['a need', 'All public functions need a docstring.', ['All public functions need a docstring.']],
  [
    'Spanish',
    'La tienda vende zapatos.\n\n- No subir claves.\n- Mantén las ramas cortas.\n- Traducir los errores.\n- El PR debe pasar la CI.',
    ['No subir claves.', 'Mantén las ramas cortas.', 'Traducir los errores.', 'El PR debe pasar la CI.'],
  ],
])('%s', (_kind, markdown, titles) => {
  expect(titlesOf(markdown)).toEqual(titles);
});

test.each([
  ['code', '```sh\n# Never run this\n```\n\n    Always indented'],
  [
    'a table of contents',
    '- [Never push](#a)\n- [Use tabs](#b)\n\n## Contents\n- Use of colour\n- Run the app',
  ],
  ['description', 'Test files are in `test/`. The `must` helper throws.\n\n- `make lint`: run the linter'],
  ['a list of features', '## Features\n- Export orders to CSV'],
  ['a question, a pointer and a comment', 'Should I use tabs? See the guide.\n\n<!-- Always update this -->'],
])('%s is no rule', (_kind, markdown) => {
  expect(titlesOf(markdown)).toEqual([]);
});

test('a statement has its own line, its heading, and what explains it', () => {
  const markdown =
    '# Shop\n## Git\n\nWe have one branch.\nNever rebase it. Others build\non it. Sign each commit like this:\n\n```\ngit commit -S\n```';
  expect([...readStatements(markdown)]).toEqual([
    { title: 'Never rebase it.', body: 'Others build on it.', line: 5, topic: 'Git' },
    {
      title: 'Sign each commit like this:',
      body: expect.stringContaining('git commit -S'),
      line: 6,
      topic: 'Git',
    },
  ]);
});
