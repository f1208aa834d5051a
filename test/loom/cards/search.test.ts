import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRule, createWork, idsOf, openLoom } from '#test/support/loom.ts';

async function searchable() {
  const a = (await openLoom()).agent();
  await createWork(a, { title: 'Facturación del cliente', body: 'See OPS-41 and src/a.ts' });
  await createWork(a, { title: 'fix: AND gate', body: 'Ticket OPS-52, on 41 machines of the cliente' });
  await a('work.log', { id: 'work-1', kind: 'note', text: 'The zeppelin is late' });
  return { a, find: async (query, filter = {}) => idsOf(await a('node.search', { query, ...filter })) };
}

test.each([
  ['CLIENTE facturacion', ['work-1']],
  ['factu', ['work-1']],
  ['zeppelin', ['work-1']],
  ['zeppelin facturación', ['work-1']],
  ['cliente', ['work-1', 'work-2']],
  ['OPS-41', ['work-1']],
  ['src/a.ts', ['work-1']],
  ['fix: AND', ['work-2']],
  ['work-2', ['work-2']],
  ['"', []],
  ['NOT cliente', []],
  ['title:gate', []],
  ['*', []],
])('%s finds %j', async (query, ids) => {
  expect(await (await searchable()).find(query)).toEqual(ids);
});

test('it filters by type, and forgets what an edit removed', async () => {
  const { a, find } = await searchable();
  const rule = await createRule(a, { title: 'Ask the cliente' });
  expect(await find('cliente', { type: 'rule' })).toEqual([rule]);
  await a('node.update', { id: 'work-2', version: 1, title: 'Renamed' });
  expect([await find('gate'), await find('renamed')]).toEqual([[], ['work-2']]);
});

test('no query is a syntax error', async () => {
  const { find } = await searchable();
  const piece = fc.oneof(
    fc.constantFrom('"', '(', '*', '^', ':', '-', 'NEAR', 'OR', '\0', "'", ' '),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
      expect(await find(`${pieces.join('')}.`)).toBeInstanceOf(Array);
    }),
  );
});
