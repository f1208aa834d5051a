import { estimateTokenCount } from 'tokenx';
import { expect, test } from 'vitest';
import { titleOf } from '#core/hosts/lifecycle/requests.ts';
import { minute } from '#shared/time.ts';
import { guardedProject } from '#test/support/host.ts';
import { createRule, createWork, openLoom } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

async function assisted() {
  const loom = await openLoom();
  const path = scratchRepository();
  const { id: project } = await loom.owner('project.add', { path });
  await loom.owner('policy.set', { project, guard: 'assist' });
  const agent = loom.agent('a', path);
  const step = async <Result>(reply: Promise<Result>) => reply.finally(() => loom.clock.advance(1000));
  return {
    ...loom,
    agent,
    ask: (text: string) => step(agent('session.request', { text })),
    edit: () => step(agent('guard.check', { path: 'a.ts' })),
    stop: (message = 'Fixed.', waiting = false) => step(agent('session.stopping', { message, waiting })),
    work: (id = 'work-1') => loom.owner('node.get', { id }),
  };
}

test('a follow-up resumes the work that closed itself, and a later request opens its own', async () => {
  const { clock, ask, edit, stop, work } = await assisted();
  await ask('Fix the typo. It is on the pricing page.');
  await edit();
  expect(await stop()).toMatchObject({ closed: 'work-1' });
  expect(await work()).toMatchObject({
    title: 'Fix the typo',
    result: 'Fixed.',
    verification: expect.stringContaining("the agent's last message"),
  });

  clock.advance(5 * minute);
  await ask('And the footer');
  await edit();
  expect(await stop('Both fixed.')).toMatchObject({ closed: 'work-1' });

  clock.advance(11 * minute);
  await ask('Add a dark theme');
  await ask('yes, go ahead');
  await edit();
  expect(await work('work-2')).toMatchObject({ title: 'Add a dark theme', status: 'open' });
});

test('a stop closes nothing when it asks, waits, has changed nothing or has not heard the owner', async () => {
  const { owner, ask, edit, stop, work } = await assisted();
  await ask('Fix the typo');
  await edit();
  for (const question of [
    'Shall I fix the footer too?',
    'Which one?\n\n1. Euros\n2. Dollars',
    'Is it right? Tell me.',
  ])
    expect(await stop(question), question).toEqual({});
  expect(await stop('The tests are running.', true)).toEqual({});
  await ask('What did you change');
  expect(await stop('The label.')).toEqual({});
  await edit();
  await owner('work.log', { id: 'work-1', text: 'Mind the cache', kind: 'note' });
  expect(await stop()).toEqual({ notices: [expect.objectContaining({ text: 'Mind the cache' })] });
  expect((await work()).status).toBe('open');
  expect(await stop()).toMatchObject({ closed: 'work-1' });
});

test('the rules that always apply arrive at the start and count as read, unless nobody was shown them', async () => {
  const { owner, agent, edit } = await assisted();
  for (let n = 0; n < 5; n++) await createWork(owner, { title: '語'.repeat(3000) });
  expect(estimateTokenCount((await agent('session.prime')).text)).toBeLessThan(500);
  await createRule(owner, { title: 'Tabs', always: true });
  expect((await agent('session.prime')).text).toContain('Tabs');
  expect((await edit()).allow).toBe(true);
  await agent('session.prime', { compacted: true, unheard: true });
  expect((await edit()).reasons).toMatchObject([{ code: 'rules_unread' }]);
});

test('a failing check sends the agent back once, and then the work stays open and says why', async () => {
  const { machine, project: cwd, host } = await guardedProject();
  await machine.asOwner(['policy', 'set', '--guard', 'assist'], { cwd });
  const check = ['--check', 'echo Not yet; test -e mended'];
  await machine.asOwner(['node', 'create', 'rule', 'Green', '--always', '--verification', 'Run', ...check], {
    cwd,
  });
  await host.event('SessionStart');
  await host.edit('app.ts');
  const stop = async () => (await host.event('Stop', { last_assistant_message: 'Fixed.' })).stdout;

  expect(JSON.parse(await stop())).toEqual({ decision: 'block', reason: expect.stringContaining('Not yet') });
  expect(await stop()).toBe('');
  expect((await machine.json(['node', 'get', 'work-1'])).status).toBe('open');
  expect((await machine.run(['work', 'history', 'work-1'])).stdout).toMatch(/stays open.*rule-1 failed/);
  await host.bash('touch mended');
  expect(await stop()).toBe('');
  expect((await machine.json(['node', 'get', 'work-1'])).status).toBe('closed');
});

test.for([
  ['"Fix the typo"', 'Fix the typo'],
  ['<ide_selection>a.ts</ide_selection>\nRename it\nand test', 'Rename it'],
  ['Use the key sk-live-4f9a8b7c6d5e4f3a2b1c now', 'Use the key … now'],
  ['Move to postgres://ana:hunter@db/shop', 'Move to …'],
  ['Sí, adelante', undefined],
  ['word '.repeat(40), `${'word '.repeat(14).trim()}…`],
])('the title of %j', ([request, title]) => {
  expect(titleOf(request)).toBe(title);
});
