import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const renderer = join(import.meta.dirname, '../../renderer');

function placeholders(texts) {
  if (typeof texts === 'string') return texts.match(/{{.*?}}/g)?.toSorted() ?? [];
  return Object.fromEntries(Object.entries(texts).map(([key, value]) => [key, placeholders(value)]));
}

test.each(globSync('**/translations.ts', { cwd: renderer }))(
  '%s takes the same values in both languages',
  async (file) => {
    const { en, es } = await import(join(renderer, file));
    expect(placeholders(es)).toEqual(placeholders(en));
  },
);
