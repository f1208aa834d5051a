import { join } from 'node:path';
import { expect, test } from 'vitest';
import { migrations } from '#db/migrations/index.ts';
import { openStore } from '#db/open.ts';
import { createRule, done, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

test("each part's briefing has what was settled in its plan, and the parent's has their results", async () => {
  const { owner, agent } = await openLoom();
  const [planner, a, b] = [agent('planner'), agent('a'), agent('b')];
  const titles = ['One', 'Two', 'Hidden'].map((title) => ({ title }));
  const { work: plan, children } = await planner('work.plan', { title: 'Plan', children: titles });
  const [one, two, hidden] = children.map(({ id }) => id);
  const decision = { id: plan.id, kind: 'decision', text: 'Cents only', why: 'Rounding' } as const;
  await planner('work.log', decision);
  expect((await b.fails('work.log', decision)).code).toBe('no_work');
  await owner('work.log', { id: plan.id, kind: 'note', text: 'Keep it small' });
  await owner('node.update', { id: hidden, version: 1, confidential: true });
  await owner('work.log', { ...decision, id: hidden, text: 'Hush' });
  await owner('work.close', { id: hidden, result: 'Hush', verification: 'Look' });

  await a('work.claim', { id: one });
  await a('work.log', { ...decision, id: one, text: 'Keys are UUIDs' });
  const { id } = await a('question.ask', { work: one, question: 'Shipping too?', ground: 'direction' });
  await owner('question.answer', { id, answer: 'Only our faults' });
  await a('question.wait', { id });
  await a('work.close', { id: one, ...done, result: 'The endpoint works' });

  const settled = ['Cents only', 'Keep it small', 'Keys are UUIDs', 'Only our faults'];
  const part = (await b('work.claim', { id: two })).context.text;
  for (const text of settled) expect(part).toContain(text);
  expect((await b('context.get', { id: two, maxTokens: 200 })).tokens).toBeLessThanOrEqual(200);
  await b('work.close', { id: two, ...done, result: 'The button works' });
  const whole = (await b('work.claim', { id: plan.id })).context.text;
  for (const text of [...settled, 'The endpoint works', 'The button works'])
    expect(whole.split(text), text).toHaveLength(2);
  expect(part + whole).not.toContain('Hush');
});

test('a rule with both always and paths is in every briefing', async () => {
  const { owner, agent } = await openLoom();
  await createRule(owner, { title: 'Never force', always: true, paths: ['db/**'] });
  expect((await agent()('work.start', { title: 'T' })).context.text).toContain('Never force');
});

test('such a rule of format 1 applies always too, and its unread notes are still to be delivered', () => {
  const file = join(scratchFolder(), 'loom.db');
  const old = openStore(file, migrations.slice(0, 1));
  old.connection.exec(`
    insert into nodes (id, type, status, version, created_at, updated_at, title, trigger) values
      ('rule-1', 'rule', 'active', 1, 0, 0, 'R', 'paths'), ('rule-2', 'rule', 'active', 1, 0, 0, 'R', 'paths'),
      ('work-1', 'work', 'open', 1, 0, 0, 'W', null);
    insert into revisions values ('rule-1', 1, '{"always":true}', '{}', null, 'human', 'O', 0),
      ('rule-2', 1, '{"always":false}', '{}', null, 'human', 'O', 0);
    insert into sessions (name, person, root, started_at) values ('a', 'work-1', 'a', 0);
    insert into leases (work, generation, session, state, ttl, started_at, renewed_at, expires_at, shown_line)
      values ('work-1', 1, 'a', 'live', 0, 0, 0, 0, 1);
    insert into log values (1, 'work-1', 'note', 'Read', null, 0, 'human', 'O', 0),
      (2, 'work-1', 'note', 'Unread', null, 0, 'human', 'O', 0), (3, 'work-1', 'note', 'Own', null, 0, 'ai', 'a', 0);`);
  old.close();
  const store = openStore(file);
  const column = (sql) => store.connection.prepare(sql).pluck().all();
  expect(column('select trigger from nodes order by key')).toEqual(['always', 'paths', null]);
  expect(column('select text from messages')).toEqual(['Unread']);
  store.close();
});
