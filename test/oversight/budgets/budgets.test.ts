import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { day, minute } from '#shared/time.ts';
import { guardedProject } from '#test/support/host.ts';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function working() {
  const loom = await openLoom();
  const path = scratchFolder();
  await loom.owner('project.add', { path });
  const start = async (caller) =>
    Object.assign(caller, { work: (await caller('work.start', { title: 'T' })).work.id });
  const delegateOf = async (parent, terms) =>
    start(loom.bearing((await parent('session.delegate', { name: 'd', ...terms })).token, path));
  return { ...loom, delegateOf, worker: (name = 'a') => start(loom.agent(name, path)) };
}
const act = (caller, fields = {}) => caller('guard.check', { command: 'make', ...fields });
const codes = async (caller) => (await act(caller)).reasons.map(({ code }) => code);

test('twelve simultaneous agents under a budget of 20 actions get exactly 20, until the next day', async () => {
  const { owner, worker, clock } = await working();
  await owner('budget.set', { period: 'day', actions: 20 });
  const agents = await Promise.all(Array.from({ length: 12 }, (_, n) => worker(`s${n}`)));
  const verdicts = await Promise.all([...agents, ...agents, ...agents].map((agent) => act(agent)));
  expect(verdicts.filter(({ allow }) => allow)).toHaveLength(20);
  expect(await codes(agents[0])).toEqual(['budget_spent']);
  clock.sleep(day + 60 * minute);
  expect(await codes(agents[0])).toEqual([]);
});

test('a warning comes first; reads and repeats are free; logging and handing off still work', async () => {
  const { owner, worker } = await working();
  const a = await worker();
  await owner('budget.set', { work: a.work, actions: 5 });
  for (let n = 0; n < 3; n++) await Promise.all([act(a, { command: 'ls' }), act(a, { callId: 'same' })]);
  const warnings: boolean[] = [];
  for (let n = 0; n < 4; n++) warnings.push((await act(a)).notices !== undefined);
  expect(warnings).toEqual([false, false, true, false]);
  expect(await codes(a)).toEqual(['budget_spent']);
  expect(await codes(await worker('b'))).toEqual([]);

  expect((await act(a, { command: `telar work log ${a.work} Stopped` })).allow).toBe(true);
  await a('work.handoff', { id: a.work, to: 'other', impact: 'Half done', condition: 'More budget' });
});

test("a delegate spends its parent's budget too, whatever it was given", async () => {
  const { worker, delegateOf } = await working();
  const child = await delegateOf(await worker(), { budget: { actions: 2 } });
  const grandchild = await delegateOf(child, { budget: { actions: 100 } });
  expect([await codes(grandchild), await codes(child), await codes(grandchild)]).toEqual([
    [],
    [],
    ['budget_spent'],
  ]);
});

test('minutes are counted under a claim, but not asleep or waiting for the owner', async () => {
  const { owner, worker, clock } = await working();
  const a = await worker();
  await owner('budget.set', { work: a.work, minutes: 30 });
  clock.advance(20 * minute);
  clock.sleep(day);
  const { id } = await a('question.ask', { work: a.work, question: 'Q', ground: 'direction' });
  clock.advance(20 * minute);
  expect(await codes(a)).toEqual([]);
  await owner('question.answer', { id, answer: 'A' });
  clock.advance(10 * minute);
  expect((await act(a)).reasons).toMatchObject([{ message: expect.stringContaining('30 of 30 minutes') }]);
});

test('money is spent as reported, and called so', async () => {
  const { owner, worker } = await working();
  const a = await worker();
  await owner('budget.set', { period: 'month', usd: 1 });
  expect((await a('usage.report', { usd: 1.5 })).notices).toHaveLength(1);
  expect((await act(a)).reasons).toMatchObject([
    { message: expect.stringContaining('1.5 of 1 usd, as reported') },
  ]);
  await owner('budget.set', { period: 'month' });
  expect(await codes(a)).toEqual([]);
});

test("tokens are read from Claude Code's transcripts, each reply once", async () => {
  const { machine, host } = await guardedProject();
  const reply = (id, output_tokens) =>
    `${JSON.stringify({ type: 'assistant', message: { id, usage: { input_tokens: 100, cache_read_input_tokens: 1000, output_tokens } } })}\n`;
  const folder = scratchFolder({
    's1.jsonl': reply('a', 1) + reply('a', 20),
    's1/subagents/agent-x.jsonl': reply('b', 3),
  });
  const transcript_path = join(folder, 's1.jsonl');
  const tokens = async () => (await machine.json(['budget', 'list'])).items[0].spent.tokens;

  await host.event('SubagentStop', {
    agent_id: 'x',
    agent_transcript_path: join(folder, 's1/subagents/agent-x.jsonl'),
  });
  await host.event('Stop', { transcript_path });
  expect(await tokens()).toBe(1120 + 1103);
  appendFileSync(transcript_path, `${reply('c', 0)}{"type": "assistant", "usage"`);
  await host.event('Stop', { transcript_path });
  expect(await tokens()).toBe(1120 + 1103 + 1100);
});

test('the warning tells a budget that is all spent from one that nearly is', async () => {
  const { owner, worker } = await working();
  const a = await worker();
  await owner('budget.set', { period: 'day', tokens: 100 });
  expect((await a('usage.report', { tokens: 150 })).notices?.[0]?.text).toMatch(/^All of/);
});

test('setting one limit leaves the others in force, and null lifts one', async () => {
  const { owner } = await openLoom();
  await owner('budget.set', { period: 'day', actions: 5 });
  expect((await owner('budget.set', { period: 'day', usd: 2 })).limit).toEqual({ actions: 5, usd: 2 });
  expect((await owner('budget.set', { period: 'day', actions: null })).limit).toEqual({ usd: 2 });
  expect((await owner('budget.set', { period: 'day' })).limit).toEqual({});
});
