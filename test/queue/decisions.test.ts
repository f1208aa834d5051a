import { expect, test } from 'vitest';
import { openWorkplace } from '#test/code/workplace.ts';
import { createWork, done } from '#test/support/loom.ts';

test('decisions, answers and lessons are one list, and each becomes a rule for the files of its work', async () => {
  const { loom, folder, agent } = await openWorkplace();
  const { owner, clock } = loom;
  const a = await agent();
  await a.write('src/[id].ts', 'new\n');
  await a.call('work.log', { id: a.work, kind: 'decision', text: 'Keep cents', why: 'Floats drift' });
  await a.call('question.ask', { work: a.work, question: 'Which currency?', ground: 'direction' });
  clock.advance(1);
  await owner('question.answer', { id: 'question-1', answer: 'Euros' });
  clock.advance(1);
  await a.call('question.wait', { id: 'question-1' });
  await a.call('work.close', { id: a.work, ...done, learned: 'Seed the database first' });
  const hidden = await createWork(owner, { confidential: true });
  await owner('work.hold', { id: hidden, evidence: 'Two offers', needed: 'Which bank?' });
  await owner('work.resume', { id: hidden, answer: 'The nearest' });

  const texts = async (input, caller = a.call) =>
    (await caller('decision.list', input)).items.map(({ kind, text, why }) => [kind, text, why]);
  expect(await texts({})).toEqual([
    ['lesson', 'Seed the database first', undefined],
    ['answer', 'Euros', 'Which currency?'],
    ['decision', 'Keep cents', 'Floats drift'],
  ]);
  const { next, items } = await owner('decision.list', { limit: 2 });
  expect(items[0]).toMatchObject({ text: 'The nearest', why: 'Which bank?', work: hidden });
  expect(await texts({ cursor: next }, owner)).toHaveLength(2);
  for (const query of ['currency euro', 'drift', 'seed "database'])
    expect(await texts({ query })).toHaveLength(1);

  const { rule } = await owner('decision.rule', { id: items[1].id });
  await owner('decision.rule', { id: 'question-1' });
  expect((await owner('digest.get')).learned).toMatchObject([{ lesson: items[1].id, rule: rule.id }]);
  expect(await owner.fails('decision.rule', { id: 'question-1' })).toMatchObject({ code: 'conflict' });
  expect(await owner.fails('decision.rule', { id: 'line-1' })).toMatchObject({ code: 'not_found' });
  expect((await owner('node.revisions', { id: rule.id })).items).toMatchObject([{ authorKind: 'ai' }]);

  const b = loom.agent('b', folder);
  const { id } = (await b('work.start', { title: 'Later' })).work;
  await b('guard.check', { path: 'src/[id].ts' });
  const { text } = await b('context.get', { id });
  expect(text).toMatch(/## Rules[^]*: Seed the database first\n[^]*Which currency\? → Euros/);
  expect((await b('context.get', { id: await createWork(b) })).text).not.toContain('Euros');
});
