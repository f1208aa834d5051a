import { expect, test } from 'vitest';
import { day } from '#shared/time.ts';
import { done, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const agent = 'other/default';
const codes = async (caller, question) =>
  (await caller('guard.check', question)).reasons.map(({ code }) => code);

async function working() {
  const loom = await openLoom();
  const path = scratchFolder();
  const { id: project } = await loom.owner('project.add', { path });
  const a = loom.agent('a', path);
  const { id } = (await a('work.start', { title: 'T' })).work;
  return { ...loom, a, id, path, project };
}

test('a pause is instant, reaches delegates and new sessions, and holds while the guard only observes', async () => {
  const { a, owner, window, bearing, agent: session, id, path, project } = await working();
  const delegate = bearing((await a('session.delegate', { name: 'd', profile: 'another' })).token, path);
  await delegate('work.start', { title: 'T' });
  await owner('policy.set', { project, guard: 'observe', minutes: 10 });

  await owner('agent.pause', { agent });
  expect([
    await codes(a, { path: 'x' }),
    await codes(delegate, { path: 'x' }),
    await codes(a, { command: 'ls' }),
  ]).toEqual([['paused'], ['paused'], []]);
  expect(await session('new', path).fails('work.start', { title: 'T' })).toMatchObject({
    code: 'paused',
  });
  await a('work.log', { id, text: 'Paused here' });
  await owner('agent.resume', { agent });
  expect(await codes(a, { path: 'x' })).toEqual([]);

  await window('agent.pause');
  expect(await codes(a, { path: 'x' })).toEqual(['paused']);
  expect(await a.fails('agent.resume')).toMatchObject({ code: 'forbidden' });
});

test('at level 0 every change needs its approval, and reading none', async () => {
  const { a, owner } = await working();
  await owner('agent.level', { agent, level: 0 });
  expect([await codes(a, { command: 'ls' }), await codes(a, { command: 'make' })]).toEqual([
    [],
    ['approval_required'],
  ]);

  const [{ hint }] = (await a('guard.check', { path: 'a.ts' })).reasons;
  const batch = await a('approval.request', JSON.parse(/'(.*)'/.exec(hint)?.[1]));
  await owner('approval.decide', { id: batch.id, decision: 'approve' });
  const edits = [
    await codes(a, { path: 'b.ts' }),
    await codes(a, { path: 'a.ts' }),
    await codes(a, { path: 'a.ts' }),
  ];
  expect(edits).toEqual([['approval_required'], [], ['approval_required']]);
});

test('promotion needs a fresh scorecard, and demotion nothing', async () => {
  const { a, owner, id, clock, project } = await working();
  const promote = () => owner('agent.level', { agent, level: 2 });
  await expect(promote()).rejects.toMatchObject({ code: 'not_ready' });

  await owner('policy.set', { project, requireIndependentAcceptance: true });
  await a('work.close', { id, ...done });
  await owner('work.reject', { id, evidence: 'No' });
  await owner('policy.set', { project, requireIndependentAcceptance: false });
  const other = (await a('work.start', { title: 'T' })).work.id;
  await a('work.close', { id: other, ...done });
  expect(idsOf({ items: (await owner('agent.get', { agent })).toSpotCheck })).toEqual([other]);
  expect(await owner('agent.evaluate', { work: other, verdict: 'good' })).toMatchObject({
    scorecard: { fresh: true, acceptances: { passed: 0, failed: 1 }, spotChecks: { passed: 1 } },
    toSpotCheck: [],
  });
  expect(await promote()).toMatchObject({ level: 2 });

  clock.advance(31 * day);
  expect(await owner('agent.level', { agent, level: 1 })).toMatchObject({
    level: 1,
    scorecard: { fresh: false },
  });
  await expect(promote()).rejects.toMatchObject({ code: 'not_ready' });
});

test('a standing approval applies only at level 2, and what was done under it waits for review', async () => {
  const { a, owner, id, store } = await working();
  const destination = (
    await owner('node.create', {
      type: 'resource',
      title: 'Shop',
      environment: 'production',
      hosts: ['shop.example'],
    })
  ).id;
  const release = await owner('node.create', {
    type: 'procedure',
    title: 'Release',
    links: [{ relation: 'uses', to: destination }],
  });
  await a('link.add', { from: id, relation: 'follows', to: release.id });
  const deploy = { command: 'ssh shop.example restart' };

  await owner('agent.trust', { agent, destination });
  expect(await codes(a, deploy)).toEqual(['approval_required']);
  await owner('agent.evaluate', { work: id, verdict: 'good' });
  await owner('agent.level', { agent, level: 2 });
  expect([await codes(a, deploy), await codes(a, { command: 'git push --force' })]).toEqual([
    [],
    ['approval_required'],
  ]);

  const { deeds } = await owner('agent.get', { agent });
  expect(deeds).toMatchObject([{ ...deploy, destination, work: id }]);
  expect(await owner('agent.evaluate', { deed: deeds[0].id, verdict: 'bad' })).toMatchObject({
    deedsToReview: 0,
    scorecard: { spotChecks: { failed: 1 } },
  });

  store.connection.exec("update trusts set destination = 'resource-1'");
  expect(await codes(a, { command: 'git push --force' })).toEqual(['approval_required']);
});

test('the owner sees each tree with what it has spent', async () => {
  const { a, owner, bearing, path } = await working();
  const delegate = bearing(
    (await a('session.delegate', { name: 'api', paths: ['api/**'], budget: { actions: 9 } })).token,
    path,
  );
  await delegate('work.start', { title: 'T' });
  await delegate('guard.check', { path: 'api/a' });
  expect((await owner('session.list')).items).toMatchObject([
    { id: 'a', depth: 0, person: 'person-1', spent: { actions: 1 } },
    { id: 'a/api', depth: 1, paths: [['api/**']], limit: { actions: 9 }, spent: { actions: 1 } },
  ]);
});
