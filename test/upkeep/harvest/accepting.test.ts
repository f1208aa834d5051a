import { expect, test } from 'vitest';
import { createWork, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function loomWithProposedRule() {
  const loom = await openLoom();
  await loom.owner('import.rules', { path: scratchFolder({ 'AGENTS.md': '- Never force-push.' }) });
  const read = async () => (await loom.owner('rule.proposed')).items[0];
  return { ...loom, read, acceptance: { ids: ['rule-1'], verification: 'Look' } };
}

test('a rule accepted with the defaults reaches all work', async () => {
  const { owner, agent, acceptance } = await loomWithProposedRule();
  await owner('rule.accept', acceptance);
  const { context } = await agent()('work.claim', { id: await createWork(owner) });
  expect(context.text).toContain('Never force-push');
});

test('what an agent added is accepted only as it was shown', async () => {
  const { owner, agent, read, acceptance } = await loomWithProposedRule();
  const added = { body: 'Except on Fridays.', check: 'make audit' };
  await agent()('node.update', { id: 'rule-1', version: 1, ...added });
  expect((await owner.fails('rule.accept', acceptance)).message).toContain('body, check');
  const shown = await read();
  expect(shown).toMatchObject(added);

  await agent('b')('node.update', { id: 'rule-1', version: 2, confidential: true });
  expect((await owner.fails('rule.accept', { ...acceptance, shown: [shown.digest] })).code).toBe('conflict');
  await owner('node.update', { id: 'rule-1', version: (await read()).version, confidential: false });
  await owner('rule.accept', { ...acceptance, shown: [(await read()).digest] });
  expect((await owner('check.list', { id: await createWork(owner) })).checks).toMatchObject([
    { command: 'make audit', status: 'due' },
  ]);
});
