import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hour, minute } from '#shared/time.ts';
import { done } from '#test/support/loom.ts';
import { openShop } from './shop.ts';

const migrate = 'psql -h db.shop.test -c "select 1"';
const refused = ['approval_required'];

async function onProduction() {
  const shop = await openShop();
  return { ...shop, ...(await shop.startOnProduction()) };
}

test('naming production needs approval; mentioning it, or a safe command, does not', async () => {
  const { ask } = await onProduction();
  const heredoc = `<<EOF\n${migrate}\nEOF`;
  for (const command of [
    `cat > notes.md ${heredoc}`,
    'pg_isready  -h "db.shop.test"',
    'ping staging-db.shop.test',
    'chmod +x deploy.sh',
  ])
    expect(await ask(command), command).toEqual([]);
  for (const command of [
    `bash ${heredoc}`,
    'curl DB.shop.test',
    'psql -hdb.shop.test',
    'pg_isready -h db.shop.test -q',
    'telar run --secret DB_PASSWORD -- env',
    `${migrate}; if`,
  ])
    expect(await ask(command), command).toEqual(refused);
});

test('an approval is for one use of that command in that folder', async () => {
  const { ask, approve, loom } = await onProduction();
  const { id } = await approve([migrate]);
  for (const command of [
    `${migrate} -q`,
    `cd api && ${migrate}`,
    `${migrate}; ${migrate}`,
    `while true; do ${migrate}; done`,
    `${migrate} && git push -f`,
  ])
    expect(await ask(command), command).toEqual(refused);
  await loom.restart();
  const answers = await Promise.all([ask(`psql  -h db.shop.test -c 'select 1' 2>&1 | tail`), ask(migrate)]);
  expect(answers.sort()).toEqual([[], refused]);
  expect((await loom.owner('approval.get', { id })).actions[0]?.usedAt).toBeDefined();
});

test('it is bound to the content of its script', async () => {
  const { ask, approve, folder } = await onProduction();
  await approve(['bash deploy.sh']);
  expect(await ask('echo two > deploy.sh; bash deploy.sh')).toEqual(refused);
  writeFileSync(join(folder, 'deploy.sh'), 'echo two');
  expect(await ask('bash deploy.sh')).toEqual(refused);
  writeFileSync(join(folder, 'deploy.sh'), 'echo one');
  expect(await ask('bash deploy.sh')).toEqual([]);
});

test('it is bound to its work and destination, and lasts an hour', async () => {
  const { ask, approve, agent, work, loom, startOnProduction } = await onProduction();
  const { id: destination } = await loom.owner('node.create', { type: 'resource', title: 'Staging' });
  const { id } = await agent('approval.request', {
    work,
    destination,
    summary: 'x',
    actions: [{ command: migrate, why: 'x' }],
  });
  await loom.owner('approval.decide', { id, decision: 'approve' });
  expect(await ask(migrate)).toEqual(refused);
  await approve([migrate]);
  loom.clock.sleep(hour);
  expect(await ask(migrate)).toEqual(refused);
  await approve([migrate]);
  await agent('work.close', { id: work, ...done });
  await startOnProduction();
  expect(await ask(migrate)).toEqual(refused);
});

test('a row edited in the database approves nothing', async () => {
  const { ask, approve, loom } = await onProduction();
  const edit = (sql: string) => loom.store.connection.exec(sql);
  await approve([migrate]);
  edit('update batches set expires_at = expires_at + 1');
  expect(await ask(migrate)).toEqual(refused);
  await approve([migrate]);
  expect(await ask(migrate)).toEqual([]);
  await approve([migrate], { decision: 'reject' });
  edit(
    `update actions set used_at = null, status = 'approved'; update batches set expires_at = 9e15 where expires_at is null`,
  );
  expect(await ask(migrate)).toEqual(refused);
});

test('the check of `telar run` leaves the approval for the run to spend', async () => {
  const { ask, approve, agent } = await onProduction();
  const line = `telar run --step migrate -- ${migrate} > out.txt`;
  const run = { argv: ['psql', '-h', 'db.shop.test', '-c', 'select 1'] };
  await approve([line]);
  expect([await ask(line), await ask(line)]).toEqual([[], []]);
  await agent('command.begin', run);
  expect((await agent.fails('command.begin', run)).code).toBe('approval_required');
  expect(await ask(line)).toEqual(refused);
});

test('a repeated callId gets the same answer and spends once', async () => {
  const { ask, approve, agent } = await onProduction();
  await approve([migrate, migrate]);
  const answers = [];
  for (const callId of ['1', '1', '2', '3']) answers.push(await ask({ command: migrate, callId }));
  expect(answers).toEqual([[], [], [], refused]);
  expect((await agent.fails('guard.check', { command: 'ls', callId: '1' })).code).toBe('conflict');
});

test('"always" holds for later work until it is revoked', async () => {
  const { ask, approve, agent, work, loom, startOnProduction } = await onProduction();
  await approve([migrate], { always: true });
  await agent('work.close', { id: work, ...done });
  await startOnProduction();
  expect([await ask(migrate), await ask(migrate), await ask(`${migrate} -q`)]).toEqual([[], [], refused]);
  expect((await loom.owner('grant.list')).items).toMatchObject([{ id: 'grant-1', command: migrate }]);
  await loom.owner('grant.revoke', { id: 'grant-1' });
  expect(await ask(migrate)).toEqual(refused);
});

test('"for N minutes" covers that destination and no other', async () => {
  const { ask, approve, loom } = await onProduction();
  await approve([migrate], { minutes: 10 });
  expect([await ask('ssh db.shop.test uptime'), await ask('git push -f')]).toEqual([[], refused]);
  loom.clock.advance(10 * minute);
  expect(await ask(migrate)).toEqual(refused);
  expect((await loom.owner('grant.list')).items).toEqual([]);
});
