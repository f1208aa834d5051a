import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { day, hour, minute, second } from '#shared/time.ts';
import { openShop } from '#test/guard/shop.ts';
import { createRule, pin } from '#test/support/loom.ts';
import { stockedLoom, token } from '#test/vault/stocked.ts';

const build = { argv: ['make'], step: 'build' };
const nightly = { argv: ['./backup.sh'], job: 'Nightly backup' };

async function runToEnd(agent, input, ending: object = { exitCode: 0 }) {
  const { run } = await agent('command.begin', input);
  await agent('command.end', { run, ...ending });
}

test('a successor replays a step, failed or not, and needs no open vault for it', async () => {
  const { loom, owner, agent, work, folder } = await stockedLoom();
  await runToEnd(agent, { ...build, secrets: ['TOKEN'] }, { exitCode: 3, stdout: 'built', stderr: 'warned' });
  await agent('work.release', { id: work });
  await owner('vault.lock');
  const b = loom.agent('b', folder);
  expect((await b.fails('command.begin', build)).code).toBe('no_work');
  expect((await b('work.claim', { id: work })).context.text).toContain('ended with exit code 3');
  const { run, replay } = await b('command.begin', { ...build, secrets: ['TOKEN'] });
  expect([run, replay]).toMatchObject([
    undefined,
    { exitCode: 3, stdout: 'built', stderr: 'warned', session: 'a' },
  ]);
  expect((await b.fails('command.begin', { ...build, argv: ['make', 'other'] })).message).toContain(
    'another command',
  );
});

test('a step that never ended is unknown, and one that never started frees its key', async () => {
  const { loom, agent, work } = await stockedLoom();
  await runToEnd(agent, build, { stderr: 'There is no make.' });
  await agent('command.begin', build);
  expect((await agent('step.list', { id: work })).items).toMatchObject([{ status: 'running' }]);
  loom.clock.advance(minute);
  expect((await agent('step.list', { id: work })).items).toMatchObject([
    { step: 'build', status: 'unknown' },
  ]);
  expect((await agent.fails('command.begin', build)).message).toContain('is unknown');
});

test('heartbeats keep the claim of the run, whoever they seem to come from, and stay out of the journal', async () => {
  const { loom, agent, work } = await stockedLoom();
  await agent('work.claim', { id: work, ttlSeconds: 2 });
  const { run = '', renewSeconds } = await agent('command.begin', build);
  expect(renewSeconds).toBe(0.5);
  for (let beat = 0; beat < 5; beat++) {
    loom.clock.advance(second);
    await loom.agent('parent')('command.renew', { run });
  }
  expect((await loom.owner('node.get', { id: work })).status).toBe('open');
  expect(
    loom.store.connection.prepare(`select 1 from journal where operation = 'command.renew'`).all(),
  ).toEqual([]);
});

test("a job starts first, gets its secret's resource, waits for no reader of rules, and closes", async () => {
  const { loom, owner, folder } = await stockedLoom();
  await createRule(owner, { always: true });
  const cron = loom.agent('cron', folder);
  const { run = '', secrets } = await cron('command.begin', { ...nightly, secrets: ['TOKEN'] });
  expect(secrets).toEqual({ TOKEN: token });
  const [{ work, status }] = (await owner('job.list')).items;
  expect([status, (await owner('work.history', { id: work })).items]).toMatchObject([
    'running',
    [{ kind: 'started' }],
  ]);
  await cron('command.end', { run, exitCode: 0, stdout: '12 files' });
  expect((await owner('node.get', { id: work })).status).toBe('closed');
  expect((await owner('work.history', { id: work })).items[1].text).toContain('12 files');
});

test('a job that fails, is refused or never comes has one hold, which ends when it succeeds', async () => {
  const { loom, owner, folder } = await stockedLoom();
  const cron = loom.agent('cron', folder);
  await owner('vault.lock');
  expect((await cron.fails('command.begin', { ...nightly, secrets: ['TOKEN'] })).code).toBe('vault_locked');
  await runToEnd(cron, { ...nightly, everySeconds: 60 }, { exitCode: 1, stderr: 'disk full' });
  loom.clock.advance(5 * minute);
  await cron.fails('command.begin', { ...nightly, obstacle: 'There is no sandbox.' });
  const { held } = await owner('stats.today');
  expect(held).toMatchObject([{ title: 'Nightly backup', status: 'blocked' }]);
  const log = JSON.stringify(await owner('work.history', { id: held[0].id }));
  expect(log).toMatch(/The vault is locked.*failed again.*disk full.*never came.*no sandbox/);
  await runToEnd(cron, nightly);
  expect((await owner('stats.today')).held).toEqual([]);
  expect((await owner('work.ready')).items).toEqual([]);
});

test('a job that overlaps another of its session leaves a hold, and the other goes on', async () => {
  const { loom, owner, folder } = await stockedLoom();
  const cron = loom.agent('cron', folder);
  const { run } = await cron('command.begin', nightly);
  expect((await cron.fails('command.begin', { ...nightly, job: 'Report' })).hint).toContain('TELAR_SESSION');
  await cron('command.end', { run, exitCode: 0 });
  expect((await owner('job.list')).items).toMatchObject([{ status: 'succeeded' }, { status: 'failed' }]);
  expect((await owner('stats.today')).held).toMatchObject([{ title: 'Report' }]);
});

test('a job that is killed leaves a hold, not work for an agent to pick up', async () => {
  const { loom, owner, folder } = await stockedLoom();
  await loom.agent('cron', folder)('command.begin', nightly);
  loom.clock.advance(3 * minute);
  expect((await owner('work.ready')).items).toEqual([]);
  expect((await owner('job.list')).items).toMatchObject([{ status: 'failed' }]);
});

test('a run that never came raises one alert, across a restart, until the job is forgotten', async () => {
  const { loom, owner, folder } = await stockedLoom();
  const cron = loom.agent('cron', folder);
  const alerts = async () => (await owner('stats.today')).held.map(({ title }) => title);
  await runToEnd(cron, { ...nightly, everySeconds: day / second });
  await loom.restart(day + hour);
  expect(await alerts()).toEqual([]);
  for (const wait of [2 * hour, 5 * day]) {
    loom.clock.advance(wait);
    expect(await alerts()).toEqual(['Nightly backup did not run']);
  }
  expect(loom.events.filter(({ type }) => type === 'waiting')).toHaveLength(1);
  await runToEnd(cron, nightly);
  expect(await alerts()).toEqual([]);
  await owner('job.forget', { id: 'job-1' });
  loom.clock.advance(5 * day);
  expect(await alerts()).toEqual([]);
});

test('a job that is refused on production asks once, and runs as the owner decides', async () => {
  const { loom, folder, database } = await openShop();
  const { owner } = loom;
  await owner('vault.open', { pin });
  await owner('secret.put', { name: 'DB_PASSWORD', value: token });
  const job = { argv: ['./deploy.sh'], job: 'Deploy', secrets: ['DB_PASSWORD'] };
  let runs = 0;
  const cron = () => loom.agent(`job-${runs++}`, folder);
  const requestsAfterRefusal = async () => {
    expect((await cron().fails('command.begin', job)).code).toBe('approval_required');
    expect((await owner('stats.today')).held).toHaveLength(1);
    return (await owner('approval.list', { waiting: true })).items;
  };
  const [first] = await requestsAfterRefusal();
  expect(await requestsAfterRefusal()).toMatchObject([{ id: first.id, destination: database }]);
  await owner('approval.decide', { id: first.id, decision: 'reject', comment: 'Not this script' });
  expect(await requestsAfterRefusal()).toEqual([]);

  writeFileSync(join(folder, 'deploy.sh'), 'echo two');
  const [once] = await requestsAfterRefusal();
  await owner('approval.decide', { id: once.id, decision: 'approve' });
  await runToEnd(cron(), job);
  const [forGood] = await requestsAfterRefusal();
  await owner('approval.decide', { id: forGood.id, decision: 'approve', always: true });
  for (const wait of [day, day]) {
    loom.clock.advance(wait);
    await owner('vault.open', { pin });
    await runToEnd(cron(), job);
  }
  expect((await owner('stats.today')).held).toEqual([]);
});

test('a pause stops jobs visibly, unless the owner lets those that are known go on', async () => {
  const { loom, owner, folder } = await stockedLoom();
  const cron = loom.agent('cron', folder);
  await runToEnd(cron, nightly);
  expect(await loom.window('agent.pause')).toMatchObject({ jobs: 'stop' });
  expect((await cron.fails('command.begin', nightly)).code).toBe('paused');
  expect((await owner('job.list')).items).toMatchObject([{ status: 'failed' }]);
  expect((await owner('stats.today')).held).toMatchObject([{ title: 'Nightly backup' }]);

  expect((await loom.window.fails('agent.pause', { jobs: 'run' })).code).toBe('forbidden');
  await owner('agent.pause', { jobs: 'run' });
  expect((await cron.fails('command.begin', { ...nightly, argv: ['./other.sh'] })).code).toBe('paused');
  await runToEnd(cron, nightly);
  expect((await owner('stats.today')).held).toEqual([]);
  expect((await cron.fails('work.start', { title: 'More' })).code).toBe('paused');
});

test('a job whose resource is taken is not shown as its last success', async () => {
  const { loom, owner, agent, work, folder, resource, start } = await stockedLoom();
  const job = { ...nightly, secrets: ['TOKEN'] };
  await agent('work.release', { id: work });
  await runToEnd(loom.agent('cron', folder), job);
  await owner('node.update', { id: resource, version: 2, exclusive: true });
  await start();
  await loom.agent('cron', folder).fails('command.begin', job);
  expect((await owner('job.list')).items).toMatchObject([{ status: 'failed' }]);
});
