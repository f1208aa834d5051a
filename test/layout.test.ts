import { globSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import packageJson from '../package.json' with { type: 'json' };
import { rooms } from '../scripts/rooms.ts';

const root = join(import.meta.dirname, '..');

const foldersIn = (folder: string) =>
  readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );

test.each([
  ['electron/core', []],
  ['shared/operations', []],
  ['renderer', ['settings', 'shell', 'transport', 'ui']],
  [
    'test',
    [
      'bench',
      'cli',
      'compatibility',
      'db',
      'demo',
      'e2e',
      'fixtures',
      'node_modules',
      'release',
      'support',
      'window',
    ],
  ],
])('the folders of %s are named after the rooms', (folder, others) => {
  expect(foldersIn(folder).filter((name) => !rooms.includes(name) && !others.includes(name))).toEqual([]);
});

function importsOf(file: string) {
  const named = readFileSync(join(root, file), 'utf8').matchAll(/(?:from |import\()'([.#][^']+\.tsx?)'/g);
  return [...named].map(([, path]) =>
    path.startsWith('.')
      ? join(dirname(file), path)
      : join(path.replace(/^#\w+\//, (alias) => packageJson.imports[`${alias}*`].slice(0, -1))),
  );
}

// The linter does not follow the imports that are made on demand.
test('no file imports itself by way of others', () => {
  const files = globSync('{shared,db,electron,renderer}/**/*.{ts,tsx}', { cwd: root });
  const left = new Map(files.map((file) => [file, importsOf(file)]));
  for (let before = Infinity; left.size < before;) {
    before = left.size;
    for (const [file, imports] of left) if (!imports.some((each) => left.has(each))) left.delete(file);
  }
  expect([...left.keys()]).toEqual([]);
});
