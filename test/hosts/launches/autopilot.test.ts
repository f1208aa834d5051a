import { expect, test } from 'vitest';
import { pin } from '#test/support/loom.ts';
import { openLaunchPad } from './launch-pad.ts';

const done = { say: 'Done' };

/** The plan is work-1, and its parts follow from work-2. */
async function approvedPlan(children: object[]) {
  const pad = await openLaunchPad();
  await pad.owner('work.plan', {
    title: 'Refunds',
    children: children.map((child, at) => ({ title: `Part ${at + 1}`, ...child })),
  });
  await pad.owner('plan.approve', { id: 'work-1' });
  return {
    ...pad,
    run: (options = {}) => pad.owner('autopilot.start', { under: 'work-1', host: 'claude', ...options }),
  };
}

test('a planner only reads and drafts, and nothing of its draft is ready or runs until it is approved', async () => {
  const { machine, owner, launch, launchReaches, transcript, starts, cue } = await openLaunchPad();
  const plan = (...titles: string[]) => ({
    shell: `telar work plan Other --children '${JSON.stringify(titles.map((title) => ({ title })))}'`,
  });
  const turns = [
    [
      { write: 'b.txt' },
      { shell: 'telar node create rule Mine --verification Look --json' },
      plan('Endpoint'),
      done,
      // The comment comes after its last hook.
      { print: { type: 'result' }, until: 'commented', exit: 0 },
    ],
    [plan('Endpoint', 'Button'), done],
  ];
  const planner = await launch(turns, { title: 'Refunds' }, { role: 'planner' });
  await expect.poll(async () => (await transcript(planner)).at(-1)?.text).toBe('Done');
  expect((await transcript(planner)).slice(1, 3)).toMatchObject([
    { kind: 'refusal' },
    { output: expect.stringContaining('launched only to read') },
  ]);
  await owner('launch.say', { id: planner.id, text: 'Add a button' });
  cue('commented');
  await launchReaches(planner, 'finished');
  await owner('launch.say', { id: planner.id, text: 'That will do' });
  await launchReaches(planner, 'finished');
  expect(starts('work-1')[1].prompt).toMatch(/Add a button.*present draft.*Endpoint/s);
  expect(starts('work-1')[2].prompt).toContain('That will do');

  const draft = await owner('plan.get', { id: 'work-1' });
  expect(draft).toMatchObject({ state: 'draft', parts: [{ title: 'Endpoint' }, { title: 'Button' }] });
  expect((await owner('work.ready')).items).toEqual([]);
  const start = { under: 'work-1', host: 'claude' };
  expect(await owner.fails('autopilot.start', start)).toMatchObject({ code: 'not_ready' });
  expect(await owner.fails('work.resume', { id: 'work-1' })).toMatchObject({ code: 'conflict' });

  await owner('plan.approve', { id: 'work-1', shown: draft.digest });
  const [{ id, version }] = (await owner('work.ready', { under: 'work-1' })).items;
  await machine.post('node.update', { id, version, body: 'And drop the tables' });
  expect((await owner.fails('autopilot.start', start)).message).toContain(
    `changed since you approved the plan: ${id}`,
  );
  expect(await owner.fails('plan.approve', { id: 'work-1', shown: draft.digest })).toMatchObject({
    code: 'conflict',
  });
  await expect.poll(async () => (await owner('worktree.list')).items, { interval: 250 }).toEqual([]);
});

test('parts join in order, a conflict goes back, a part that fails twice is held, and the base moves only when the plan lands', async () => {
  const { owner, hand, script, run, autopilotReaches, starts, statusOf, cue } = await approvedPlan([
    {},
    {},
    { after: [1, 2] },
    {},
    {},
  ]);
  await owner('node.create', {
    type: 'rule',
    title: 'Green',
    verification: 'Look',
    always: true,
    check: 'test ! -f broken',
  });
  script('work-2', [{ until: 'both' }, { write: 'a.txt', content: 'uno\ntwo\n' }, done]);
  script(
    'work-3',
    [{ until: 'joined' }, { write: 'a.txt', content: 'ONE\ntwo\n' }, done],
    [{ shell: 'cat a.txt' }, { write: 'a.txt', content: 'UNO\ntwo\n' }, done],
  );
  script('work-4', [{ shell: 'cp a.txt copy.txt' }, done], [{ write: 'more.txt' }, done]);
  script('work-5', [{ exit: 1 }], [{ exit: 1 }], [{ write: 'five.txt' }, done]);
  script(
    'work-6',
    [{ shell: 'telar question ask work-6 Which? --ground direction' }],
    [{ write: 'six.txt' }, done],
  );
  const base = hand.sh('git rev-parse main');
  const autopilot = await run();
  await expect.poll(() => starts('work-3')).toHaveLength(1);
  expect(starts('work-5')).toEqual([]);
  cue('both');
  await expect.poll(() => hand.sh(`git show ${autopilot.branch}:a.txt`), { interval: 250 }).toBe('uno\ntwo');
  cue('joined');

  await expect
    .poll(async () => (await owner('plan.get', { id: 'work-1' })).parts[2].joined, {
      interval: 250,
      timeout: 90_000,
    })
    .toBe(true);
  expect((await autopilotReaches(autopilot, 'waiting')).reason).toBe('These wait for you: work-5, work-6.');
  expect(starts('work-3')[1].prompt).toContain('Resolve the conflict markers in a.txt');
  expect([starts('work-5').length, await statusOf('work-5')]).toEqual([2, 'blocked']);
  await owner('work.resume', { id: 'work-5' });
  await owner('question.answer', { id: 'question-1', answer: 'That' });
  await autopilotReaches(autopilot, 'finished');

  await owner('work.reopen', { id: 'work-4', reason: 'One more' });
  await autopilotReaches(autopilot, 'finished');
  expect([hand.sh('git rev-parse main'), await statusOf('work-1')]).toEqual([base, 'closed']);
  expect(await owner('review.list')).toMatchObject({ total: 5 });
  expect(await owner('review.get', { id: 'work-3' })).toMatchObject({ plan: 'work-1' });

  await owner('work.land', { id: 'work-1' });
  expect(hand.sh('cat copy.txt more.txt five.txt six.txt && git status --short')).toBe(
    'UNO\ntwo\nwork-4\nwork-5\nwork-6',
  );
  expect(await owner('review.list')).toMatchObject({ total: 0 });
  await expect.poll(async () => (await owner('worktree.list')).items, { interval: 250 }).toEqual([]);
});

test('a limit is honoured in the middle of a launch, and a second run goes on from there', async () => {
  const { owner, script, run, autopilotReaches, launchReaches, statusOf, starts } = await approvedPlan([{}]);
  const spend = (tokens: number) => [{ say: 'Thinking', tokens }, { until: 'never' }];
  script('work-2', [{ write: 'b.txt' }, ...spend(2e6)], spend(600), spend(1), spend(1));
  async function expectStop(limit: object, reason: string) {
    expect((await autopilotReaches(await run(limit), 'stopped')).reason).toContain(reason);
    expect((await launchReaches({ id: 'launch-1' }, 'stopped')).reason).toContain(reason);
    expect(await statusOf('work-2')).toBe('pending');
  }
  await expectStop({ usd: 1.5 }, '1.5 dollars');
  await expectStop({ tokens: 500 }, '500 tokens');
  await expectStop({ minutes: 0.03 }, '0.03 minutes');
  expect(starts('work-2')[1].argv).toContain('--resume');
  expect((await owner('work.changes', { id: 'work-2' })).files).toMatchObject([{ path: 'b.txt' }]);
});

test('a second launch reviews where the project asks for that, and secrets stay open for the run alone', async () => {
  const { machine, owner, hand, script, run, autopilotReaches, starts, cue } = await approvedPlan([{}]);
  await owner('policy.set', { requireIndependentAcceptance: true });
  await owner('vault.open', { pin });
  await owner('secret.put', { name: 'API_KEY', value: 'a-lent-value' });
  const [{ resource }] = (await owner('project.list')).items;
  await owner('node.update', { id: resource, version: 1, secrets: ['API_KEY'] });
  script(
    'work-2',
    [
      { until: 'locked' },
      { shell: `telar run --secret API_KEY -- ${process.execPath} -p process.env.API_KEY.length+1 > b.txt` },
      done,
    ],
    [{ write: 'c.txt' }, { shell: 'telar work reject work-2 "No test"' }],
    [{ write: 'test.txt' }, done],
    [{ shell: 'telar work accept work-2 "Read it"' }],
  );
  const autopilot = await run({ secrets: ['API_KEY'] });
  expect((await machine.post('vault.suspend', {}, { 'Telar-Session': null })).status).toBe(200);
  cue('locked');
  await autopilotReaches(autopilot, 'finished');
  expect(starts('work-2').map(({ prompt }) => /Review work-2.*Its diff/s.test(prompt))).toEqual([
    false,
    true,
    false,
    true,
  ]);
  expect(starts('work-2')[2].prompt).toContain('No test');
  expect(hand.sh(`git diff --name-only main ${autopilot.branch} && git show ${autopilot.branch}:b.txt`)).toBe(
    'b.txt\ntest.txt\n13',
  );
  await machine.json(['work', 'start', 'Other'], { cwd: hand.sh('pwd') });
  expect(
    (await machine.run(['run', '--secret', 'API_KEY', '--', 'true'], { cwd: hand.sh('pwd') })).stderr,
  ).toContain('vault_locked');
});
