import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gated } from '#core/oversight/limits/gate.ts';
import { contracts } from '#shared/operations/index.ts';
import { openShop } from '#test/guard/shop.ts';
import { createRule, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const editCard = (id: string, edit: string) => `update revisions set card = ${edit} where node = '${id}'`;

test.each([
  [editCard('resource-2', `json_set(card, '$.hosts', json('["••••"]'))`), 'stop treating a host'],
  [
    editCard('resource-2', `json_insert(card, '$.safe[#]', 'ssh db.shop.test')`),
    'let more commands reach production',
  ],
  [editCard('rule-1', `json_set(card, '$.always', json('false'))`), 'narrow rule-1'],
  [editCard('rule-1', `json_remove(card, '$.check')`), 'stop the check of rule-1'],
  [`update nodes set status = 'retired' where id = 'rule-1'`, 'end rule-1'],
  [`delete from settings where name like 'policy%'`, 'loosen the policy'],
  [`delete from settings where name = 'all agents paused'`, 'resume all agents'],
  ['delete from budgets', 'raise the budget of person-1 day'],
])('an operation about something else cannot do this: %s', async (statement, words) => {
  const { loom, project } = await openShop();
  const { owner, dispatcher } = loom;
  await createRule(owner, { always: true, check: 'npm test' });
  await owner('policy.set', { project, requireIndependentAcceptance: true });
  await owner('budget.set', { period: 'day', actions: 5 });
  await owner('agent.pause');
  const careless = gated({
    'report.remove': ({ db }) => db.run({ compile: () => ({ sql: statement, parameters: [], query: {} }) }),
  });
  await expect(dispatcher.write((call) => careless['report.remove'](call, {}))).rejects.toThrow(words);
});

test('a paused agent can change nothing, but may log and let go', async () => {
  const { loom, agent, start } = await openShop();
  const id = await start();
  await loom.owner('agent.pause');
  const open = [];
  for (const [name, { effect, callers, example }] of contracts) {
    // The first would release the work early, and the guard answers for the others.
    if (
      effect === 'read' ||
      !callers.includes('agent') ||
      /^(session.end|command.begin|guard.check)$/.test(name)
    )
      continue;
    const code = await agent(name, example).then(
      () => undefined,
      (error) => error.code,
    );
    if (code !== 'paused') open.push(name);
  }
  expect(open.sort()).toEqual([
    'command.end',
    'context.get',
    'guard.done',
    'session.prime',
    'session.request',
    'session.stopping',
    'usage.record',
    'usage.report',
    'work.log',
    'work.release',
  ]);
  expect(await agent('node.get', { id })).toMatchObject({ status: 'pending' });
});

test('a pause reaches exactly the agent that it names', async () => {
  const { owner, agent } = await openLoom();
  const start = (session: string, profile?: string) =>
    agent(session)('work.start', { title: 'Work', profile }).then(
      () => 'works',
      ({ code }) => code,
    );
  await start('old');
  await agent('old')('work.release', { id: 'work-1' });
  await start('first', 'engineer');
  await owner('agent.pause', { agent: 'other/default' });
  expect([await start('a', 'reviewer'), await start('b'), await start('old', 'reviewer')]).toEqual([
    'works',
    'paused',
    'paused',
  ]);
  await owner('agent.resume', { agent: 'other/default' });
  await owner('agent.pause', { agent: 'other/engineer' });
  expect([await start('c', 'reviewer'), await start('d'), await start('e', 'engineer')]).toEqual([
    'works',
    'works',
    'paused',
  ]);
});

test('a budget holds, and is spent, while the guard only observes', async () => {
  const { loom, project, ask } = await openShop();
  await loom.owner('budget.set', { period: 'day', actions: 2 });
  await loom.owner('policy.set', { project, guard: 'observe', minutes: 5 });
  expect([await ask('touch a'), await ask('touch b'), await ask('touch c')]).toEqual([
    [],
    [],
    ['budget_spent'],
  ]);
});

test('a proposed rule replaces nothing until it is accepted', async () => {
  const { owner, agent } = await openLoom();
  const id = await createRule(owner, { always: true });
  const path = join(scratchFolder(), 'AGENTS.md');
  writeFileSync(path, '- Never push to main.\n- Always run the tests.\n');
  await agent()('import.rules', { path });
  await agent()('link.add', { from: 'rule-2', relation: 'replaces', to: id });
  await owner('link.add', { from: 'rule-3', relation: 'replaces', to: id });
  const standing = async () =>
    (({ status, replacedBy }) => [status, replacedBy])(await owner('node.get', { id }));
  expect(await standing()).toEqual(['active', undefined]);
  await owner('rule.reject', { ids: ['rule-3'] });
  expect(await standing()).toEqual(['active', undefined]);
  const { items } = await owner('rule.proposed');
  await owner('rule.accept', { ids: ['rule-2'], verification: 'Look', shown: [items[0].digest] });
  expect(await standing()).toEqual(['retired', 'rule-2']);
});

test('restoring text leaves the status alone, and the history has what else happened', async () => {
  const { owner, agent } = await openLoom();
  const { id } = await owner('node.create', { type: 'procedure', title: 'One' });
  await owner('node.update', { id, version: 1, title: 'Two' });
  await owner('node.retire', { id });
  expect(await agent()('node.restore', { id, version: 2, revision: 1 })).toMatchObject({
    title: 'One',
    status: 'retired',
  });
  expect(await owner('node.restore', { id, version: 3, revision: 2 })).toMatchObject({
    title: 'Two',
    status: 'retired',
  });
  expect(await agent()('node.restore', { id, version: 4 })).toMatchObject({ status: 'active' });
  await owner('node.update', { id, version: 4, confidential: true });
  const { items } = await owner('node.revisions', { id });
  expect(items.map(({ events }) => events?.map(({ event, author }) => `${event} by ${author}`))).toEqual([
    ['activated by a', 'made_confidential by Owner'],
    undefined,
    ['retired by Owner'],
    undefined,
  ]);
});
