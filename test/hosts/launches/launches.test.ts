import Database from 'better-sqlite3';
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { byHand } from '#test/code/workplace.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { isAlive, openLaunchPad } from './launch-pad.ts';

const key = `ghp_${'a1'.repeat(18)}`;

test('a card goes from launch, through a review that wakes its agent, to the base branch', async () => {
  const { owner, hand, launch, launchReaches, starts, transcript, statusOf } = await openLaunchPad();
  hand.sh('echo .env > .worktreeinclude && echo KEY=1 > .env && git branch telar/work-1');
  await owner('launch.configure', { setUp: 'echo "$PORT" > ready' });
  const title = '--dangerous $(touch pwned)';
  const begun = await launch(
    [
      [{ write: 'b.txt', content: 'first\n' }, { shell: 'cat .env' }, { say: `Done, with ${key}` }],
      [{ write: 'b.txt', content: 'second\n' }, { say: 'Mended' }],
    ],
    { title },
    { prompt: 'Be brief' },
  );
  expect(begun).toMatchObject({ work: 'work-1', branch: 'telar/work-1-2' });
  const { folder, port } = await launchReaches(begun, 'finished');

  const [{ prompt, argv, cwd, env }] = starts('work-1');
  expect(prompt).toMatch(/You hold work-1.*--dangerous \$\(touch pwned\).*The owner adds: Be brief/s);
  expect([cwd, env.PORT, argv.join()]).toEqual([
    folder,
    String(port),
    expect.not.stringContaining('dangerous'),
  ]);
  expect(byHand(folder).sh('cat .env ready && git status --short')).toBe(`KEY=1\n${port}\n?? b.txt`);
  expect(await transcript(begun)).toMatchObject([
    { kind: 'tool', tool: 'set-up' },
    { kind: 'prompt' },
    { kind: 'tool', tool: 'Write', patch: expect.stringContaining('+first') },
    { kind: 'refusal', text: 'cat .env', output: expect.stringContaining('is private') },
    { kind: 'message', text: `Done, with ${'•'.repeat(40)}` },
  ]);
  expect(await owner('usage.get', { work: 'work-1' })).toMatchObject({ tokens: 30, estimated: true });
  expect((await owner('session.unguarded')).items).toEqual([]);

  await owner('review.comment', { id: 'work-1', path: 'b.txt', line: 1, text: 'Say second' });
  await owner('work.reopen', { id: 'work-1', reason: 'See the comment' });
  await launchReaches(begun, 'finished');
  expect(starts('work-1')[1]).toMatchObject({
    prompt: expect.stringContaining('b.txt:1: Say second'),
    argv: expect.arrayContaining(['--resume']),
  });
  expect(await statusOf('work-1')).toBe('closed');
  expect((await owner('worktree.list')).items).toMatchObject([
    { folder, code: 'uncommitted', inUse: false, bytes: expect.any(Number) },
  ]);

  await owner('work.land', { id: 'work-1' });
  expect(hand.read('b.txt')).toBe('second\n');
  await expect.poll(async () => (await owner('worktree.list')).items, { interval: 250 }).toEqual([]);
  expect([existsSync(folder), hand.sh('git branch --list "telar/*"')]).toEqual([false, 'telar/work-1']);
});

test('it sleeps on a question with its claim, on a hold and on a rate limit, and hears the owner as it works', async () => {
  const { owner, launch, launchReaches, starts, statusOf, cue, told } = await openLaunchPad();
  const begun = await launch([
    [
      { shell: 'telar question ask work-1 "Which currency?" --ground direction' },
      { shell: 'telar question wait question-1' },
      { say: 'I wait.' },
    ],
    [{ say: 'Shall I round up or down?' }],
    [
      { print: { type: 'result', is_error: true, result: 'Usage limit reached. Try again in 2s' } },
      { exit: 1 },
    ],
    [{ until: 'spoken' }, { write: 'b.txt' }, { say: 'Done' }],
  ]);
  expect(await launchReaches(begun, 'waiting')).toMatchObject({ waitsFor: 'answer' });
  expect([isAlive(starts('work-1')[0].pid), await statusOf('work-1')]).toEqual([false, 'open']);

  await owner('question.answer', { id: 'question-1', answer: 'Euros' });
  await expect.poll(() => owner('launch.get', { id: begun.id })).toMatchObject({ waitsFor: 'hold' });
  expect(starts('work-1')[1].prompt).toContain('Euros');
  expect((await owner('stats.today')).held).toMatchObject([{ needed: 'Shall I round up or down?' }]);

  await owner('launch.say', { id: begun.id, text: 'Down' });
  await expect
    .poll(() => owner('launch.get', { id: begun.id }), { interval: 50 })
    .toMatchObject({ waitsFor: 'rate_limit' });
  expect(starts('work-1')[2].prompt).toContain('Down');

  await expect.poll(() => starts('work-1')).toHaveLength(4);
  await owner('launch.say', { id: begun.id, text: 'Mind the cache' });
  cue('spoken');
  await launchReaches(begun, 'finished');
  expect(told('work-1').match(/Mind the cache/g)).toHaveLength(1);
});

test('it outlives a killed core with no line lost or doubled, and a stop ends all that it started', async () => {
  const { owner, stage, launch, starts, transcript, cue, killCore, statusOf } = await openLaunchPad();
  const begun = await launch([
    [
      { leave: `setsid nohup sh -c 'trap "" TERM; echo $$ > ${stage}/server; exec sleep 300' &` },
      { chatter: 200 },
      { until: 'killed' },
      { chatter: 200, from: 200 },
      { write: 'b.txt' },
      { until: 'never' },
    ],
  ]);
  await expect.poll(async () => (await transcript(begun)).length).toBeGreaterThan(1);
  cue('killed');
  await killCore();
  await expect
    .poll(async () => (await transcript(begun)).at(-1))
    .toMatchObject({ tool: 'Write', output: '' });
  const said = (await transcript(begun)).filter(({ kind }) => kind === 'message').map(({ text }) => text);
  expect(said).toEqual(Array.from({ length: 400 }, (_, line) => `Line ${line}`));

  const pids = [starts('work-1')[0].pid, Number(readFileSync(join(stage, 'server'), 'utf8'))];
  expect(pids.map(isAlive)).toEqual([true, true]);
  expect(await owner('launch.stop', { id: begun.id })).toMatchObject({
    status: 'stopped',
    reason: 'You stopped it.',
  });
  expect(pids.map(isAlive)).toEqual([false, false]);
  expect(await statusOf('work-1')).toBe('pending');

  const { snapshot } = await owner('worktree.discard', { work: 'work-1' });
  expect(existsSync(begun.folder)).toBe(false);
  await owner('snapshot.restore', { id: snapshot });
  expect(byHand(begun.folder).read('b.txt')).toBe('work-1\n');
});

test('an agent that stops while there is no core starts one, and its work closes', async () => {
  const { machine, launch, launchReaches, starts, transcript, cue, statusOf } = await openLaunchPad();
  const begun = await launch([[{ write: 'a.txt' }, { say: 'Done.' }, { until: 'killed' }]]);
  await expect.poll(async () => (await transcript(begun)).at(-1)).toMatchObject({ text: 'Done.' });
  const { pid: core } = machine.endpoint();
  process.kill(core, 'SIGKILL');
  await expect.poll(() => isAlive(core)).toBe(false);
  cue('killed');
  await expect.poll(() => isAlive(starts('work-1')[0].pid)).toBe(false);
  expect(isAlive(machine.endpoint().pid)).toBe(true);
  await launchReaches(begun, 'finished');
  expect(await statusOf('work-1')).toBe('closed');
});

test('a process that has been given the id of its host is not signalled', async () => {
  const { machine, launch, launchReaches, starts } = await openLaunchPad();
  const begun = await launch([[{ say: 'Working' }, { until: 'never' }]]);
  await expect.poll(() => starts('work-1')).toHaveLength(1);
  await machine.run(['stop']);
  process.kill(starts('work-1')[0].pid, 'SIGKILL');
  const stranger = spawn('sleep', ['300']);
  onTestFinished(() => void stranger.kill());
  const loom = new Database(join(machine.home, 'loom.db'));
  expect(loom.prepare('update turns set pid = ?').run(stranger.pid).changes).toBe(1);
  loom.close();

  await machine.serve();
  expect((await launchReaches(begun, 'failed')).reason).toBe(
    'Claude Code died before it had finished. Its last words: Working',
  );
  expect(isAlive(stranger.pid)).toBe(true);
});

test('whatever goes wrong is named with its last words, and frees the work', async () => {
  const { owner, stage, launch, launchReaches, statusOf } = await openLaunchPad();
  const faults: [object[], string, RegExp][] = [
    [
      [
        { print: { type: 'result', is_error: true, result: 'Not logged in · Please run /login' } },
        { exit: 1 },
      ],
      'failed',
      /is signed out.*Please run \/login/,
    ],
    [
      [{ early: true, complain: "error: unknown option '--settings'", exit: 1 }],
      'failed',
      /is too old.*unknown option/,
    ],
    [[{ early: true, print: 'Welcome to the wizard!', exit: 0 }], 'failed', /other than its stream: Welcome/],
    [[{ say: 'I give up.' }], 'failed', /without finishing.*I give up/],
    [[{ write: 'b.txt', unguarded: true }, { until: 'never' }], 'stopped', /acted without asking the guard/],
    [
      [{ write: 'b.txt' }, { complain: 'Segmentation fault', exit: 139 }],
      'failed',
      /died.*Segmentation fault/,
    ],
  ];
  async function expectFault(steps: object[], status: string, reason: RegExp) {
    const ended = await launchReaches(await launch([steps]), status);
    expect([ended.reason, await statusOf(ended.work)]).toEqual([expect.stringMatching(reason), 'pending']);
  }
  for (const fault of faults) await expectFault(...fault);
  expect((await owner('work.changes', { id: 'work-6' })).files).toMatchObject([{ path: 'b.txt' }]);

  await owner('launch.configure', { setUp: 'echo No such package; exit 7' });
  await expectFault([], 'failed', /exit code 7.*No such package/);
  rmSync(join(stage, 'claude'));
  await expectFault([], 'failed', /Claude Code is not installed/);
});

test('a launch needs a repository with a commit, ready work, and the owner', async () => {
  const { machine, owner, hand, launch } = await openLaunchPad(scratchFolder({ 'a.txt': 'one\n' }));
  expect(await launch([])).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('in no git repository'),
  });
  hand.sh('git init -q');
  expect(await launch([])).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('has no commit yet'),
  });
  expect(
    await owner.fails('launch.start', { work: 'work-1', host: 'claude', model: '--yolo' }),
  ).toMatchObject({ code: 'invalid' });
  await owner('work.hold', { id: 'work-1', evidence: 'Unsure', needed: 'A decision' });
  expect(await owner.fails('launch.start', { work: 'work-1', host: 'claude' })).toMatchObject({
    code: 'not_ready',
  });
  for (const [operation, input] of Object.entries({
    'launch.start': { work: 'work-2', host: 'claude' },
    'plan.approve': { id: 'work-2' },
    'autopilot.start': { under: 'work-2', host: 'claude' },
    'launch.configure': { setUp: 'true' },
  }))
    expect((await machine.post(operation, input)).status).toBe(403);
});
