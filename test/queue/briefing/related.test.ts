import { expect, test } from 'vitest';
import { openWorkplace } from '#test/code/workplace.ts';
import { createWork, done, openLoom, type TestCaller } from '#test/support/loom.ts';

async function relatedIn(caller: TestCaller, id: string) {
  const { text } = await caller('context.get', { id });
  return /## Related earlier work\n\n([^]*?)(\n\n## |$)/.exec(text)?.[1];
}

test('a briefing names closed work with the same words, three at most, and says why', async () => {
  const { owner, agent } = await openLoom();
  const a = agent();
  const { work } = await a('work.start', { title: 'Fix the rounding of invoice totals' });
  await a('work.log', { id: work.id, kind: 'decision', text: 'Keep cents as integers', why: 'Floats drift' });
  await a('work.close', { id: work.id, ...done, result: 'Each line is rounded', learned: 'Mind the yen' });
  async function closed(card) {
    await owner('work.close', { id: await createWork(owner, card), ...done });
  }
  await closed({ title: 'Rounding of the secret invoice', confidential: true });
  await closed({ title: 'Fix the bug in the tests' });
  await createWork(owner, { title: 'Invoice rounding, still open' });

  const id = await createWork(owner, { title: 'Invoice rounding is wrong for refunds' });
  const related = await relatedIn(agent('b'), id);
  expect(related).toMatch(
    /^### work-1: .*unreviewed.*\nHere for the words: invoice, rounding\nResult: Each line/,
  );
  expect(related).toMatch(/Keep cents as integers\nWhy: Floats drift[^]*Mind the yen$/);
  expect(await relatedIn(owner, id)).not.toContain('secret');
  for (const title of ['Fix the bug in the tests', 'Print an invoice on paper'])
    expect(await relatedIn(owner, await createWork(owner, { title }))).toBeUndefined();

  for (const country of ['Chile', 'Japan', 'Norway'])
    await closed({ title: `Invoice rounding in ${country}` });
  expect((await relatedIn(owner, id))?.match(/^### /gm)).toHaveLength(3);
  expect((await a('context.get', { id, maxTokens: 150 })).tokens).toBeLessThanOrEqual(150);
});

test('a briefing names closed work that changed the same file, and new work that looks like open work says so', async () => {
  const { loom, folder, agent } = await openWorkplace();
  const a = await agent();
  await a.run('echo more >> a.txt');
  await a.close();
  const b = loom.agent('b', folder);
  for (const card of [{ paths: ['a.txt'] }, { body: 'Look in a.txt.' }])
    expect(await relatedIn(b, await createWork(b, { title: 'Tidy up', ...card }))).toMatch(
      /work-1.*\nHere because it changed: a\.txt/,
    );
  expect(await relatedIn(b, await createWork(b, { title: 'Sweep', paths: ['b.txt'] }))).toBeUndefined();
  expect((await b('work.start', { title: 'sweep!' })).similar).toMatchObject([{ id: 'work-4' }]);
});
