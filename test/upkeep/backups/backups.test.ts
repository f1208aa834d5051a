import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { Backups } from '#core/upkeep/backups/backups.ts';
import { openStore } from '#db/open.ts';
import { bareMachine, machineWithLoom } from '#test/support/command.ts';
import { createWork, openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const withPin = { stdin: `${pin}\n` };
const titlesOf = ({ items }) => items.map(({ title }) => title);

test('a restore under a running core keeps the loom that it replaces, voids approvals and reuses no id', async () => {
  const { root, run, json, post, asOwner, serve, endpoint } = await machineWithLoom();
  const core = await serve();
  const { id: destination } = (
    await post('node.create', {
      type: 'resource',
      title: 'Shop',
      environment: 'production',
      hosts: ['shop.test'],
    })
  ).body;
  const { id: procedure } = (await post('node.create', { type: 'procedure', title: 'Deploy' })).body;
  const links = [
    { relation: 'uses', to: destination },
    { relation: 'follows', to: procedure },
  ];
  const { work } = (await post('work.start', { title: 'Before', links })).body;
  const command = 'ssh shop.test reboot';
  const { id } = (
    await post('approval.request', {
      work: work.id,
      destination,
      summary: 'Reboot',
      actions: [{ command, why: 'Stuck', cwd: root }],
    })
  ).body;
  await asOwner(['approval', 'decide', id, 'approve']);

  const file = join(root, 'my backup.db');
  expect((await run(['backup', file, '--pin-stdin'], { stdin: 'not the PIN' })).code).toBe(2);
  expect((await post('backup.create', { path: file })).status).toBe(403);
  await json(['backup', file, '--pin-stdin'], withPin);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await run(['backup', file, '--pin-stdin'], withPin)).code).toBe(3);
  expect((await post('guard.check', { command, cwd: root })).body.allow).toBe(true);
  await post('node.create', { type: 'work', title: 'After' });

  expect((await run(['restore', file, '--pin-stdin'], { stdin: 'not the PIN' })).code).toBe(2);
  const { replaced } = await json(['restore', file, '--pin-stdin'], withPin);
  expect(titlesOf(await json(['work', 'list']))).toEqual(['Before']);
  expect(endpoint()?.pid).toBe(core.pid);
  expect((await post('guard.check', { command, cwd: root })).body.reasons).toMatchObject([
    { code: 'approval_required' },
  ]);
  expect((await post('node.create', { type: 'work', title: 'Later' })).body.id).toBe('work-3');
  expect((await post('audit.verify')).body.ok).toBe(true);

  await json(['restore', replaced, '--pin-stdin'], withPin);
  expect(titlesOf(await json(['work', 'list']))).toEqual(['Before', 'After']);
});

test('a backup comes back over a damaged loom and on a new machine, and a bad one changes nothing', async () => {
  const { root, home, run, json } = await machineWithLoom();
  await json(['node', 'create', 'work', 'Kept']);
  const { path } = await json(['backup', '--pin-stdin'], withPin);
  await run(['stop']);

  const whole = readFileSync(path);
  const damaged = Buffer.concat([whole.subarray(0, whole.length / 2), Buffer.alloc(whole.length / 2, 7)]);
  for (const content of [damaged, whole.subarray(0, 9000), '{"telar": 1}\n'.repeat(50), '']) {
    writeFileSync(join(root, 'bad.db'), content);
    expect(await run(['restore', 'bad.db', '--pin-stdin'], withPin)).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('bad.db cannot be restored'),
    });
  }
  expect(readdirSync(home).filter((name) => name.includes('restoring'))).toEqual([]);

  writeFileSync(join(home, 'loom.db'), 'not a database, but long enough to be taken for one');
  const { replaced } = await json(['restore', path, '--pin-stdin'], withPin);
  expect(readFileSync(replaced, 'utf8')).toContain('not a database');
  expect(titlesOf(await json(['work', 'ready']))).toEqual(['Kept']);

  const other = bareMachine();
  copyFileSync(path, join(other.root, 'brought.db'));
  expect((await other.run(['restore', 'brought.db', '--pin-stdin'], { stdin: 'not the PIN' })).code).toBe(2);
  await other.json(['restore', 'brought.db', '--pin-stdin'], withPin);
  expect(titlesOf(await other.json(['work', 'ready']))).toEqual(['Kept']);
});

test('a core makes the daily backup by itself', async () => {
  const { serve, post } = await machineWithLoom();
  await serve();
  await expect
    .poll(async () => (await post('backup.list')).body.items)
    .toMatchObject([{ path: expect.stringContaining('daily-') }]);
});

test('over months a week of days and the first of six months are kept, and nothing else in the folder is touched', async () => {
  const [{ home, store, owner }, other] = [await openLoom(), await openLoom()];
  await createWork(owner);
  const folder = scratchFolder({ 'mine.db': '', 'daily-2029-01-02.db': 'not a backup' });
  await other.owner('backup.create', { path: join(folder, 'daily-2029-01-03.db') });
  await owner('backup.folder', { path: folder });
  rmSync((await owner('backup.list')).items[0].path);

  const backups = new Backups(home, store);
  const earlierMonths = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((month) => [1, 15].map((day) => [month, day]));
  for (const [month, day] of [...earlierMonths, ...[1, 2, 3, 4, 5, 6, 7, 8, 10].map((each) => [8, each])])
    await backups.tend(Date.UTC(2030, month, day));

  const days = '04-01 05-01 06-01 07-01 08-01 09-01 09-03 09-04 09-05 09-06 09-07 09-08 09-10'.split(' ');
  const kept = days.map((day) => `daily-2030-${day}.db`);
  expect((await backups.list()).items.map(({ path }) => basename(path)).sort()).toEqual(kept);
  expect(readdirSync(folder).sort()).toEqual([
    'daily-2029-01-02.db',
    'daily-2029-01-03.db',
    ...kept,
    'mine.db',
  ]);
  const copy = openStore(join(folder, 'daily-2030-09-10.db'));
  expect(copy.connection.prepare(`select title from nodes where type = 'work'`).pluck().all()).toEqual([
    'Some work',
  ]);
  copy.close();
});

test("only a whole backup of this loom counts as today's, and another loom's is not overwritten", async () => {
  const [{ home, store, owner, clock }, other] = [await openLoom(), await openLoom()];
  const folder = scratchFolder();
  const [theirs] = (await other.owner('backup.folder', { path: folder })).items;
  const before = readFileSync(theirs.path);
  const { items } = await owner('backup.folder', { path: folder });
  expect(items).toMatchObject([{ path: theirs.path.replace('.db', '-2.db') }]);
  expect(readFileSync(theirs.path).equals(before)).toBe(true);

  const whole = readFileSync(items[0].path);
  writeFileSync(join(folder, 'cut.db'), whole.subarray(0, -100));
  writeFileSync(items[0].path, whole.fill(7, whole.length - 8192));
  const backups = new Backups(home, store);
  await backups.tend(clock.now());
  expect((await backups.list()).items).toMatchObject([{ path: theirs.path.replace('.db', '-3.db') }]);
});

test('a folder that cannot be written is refused when chosen, and named when it fails later', async () => {
  const { home, store, owner } = await openLoom();
  const root = scratchFolder({ file: '' });
  expect((await owner.fails('backup.folder', { path: join(root, 'file', 'below') })).message).toContain(
    'could not be written',
  );
  expect((await owner('backup.list')).folder).toBe(join(home, 'backups'));

  const disk = join(root, 'disk');
  await owner('backup.folder', { path: join(disk, 'telar') });
  rmSync(disk, { recursive: true });
  writeFileSync(disk, '');
  const backups = new Backups(home, store);
  await backups.tend(Date.now());
  expect((await backups.list()).problem).toContain(disk);
});

test('approvals work in a loom that signs with another key than the one it replaces', async () => {
  const [old, fresh] = await Promise.all([machineWithLoom(), machineWithLoom()]);
  const { path } = await old.json(['backup', '--pin-stdin'], withPin);
  const { root, home, run, json, post } = fresh;
  const command = 'git push --force';
  async function decide() {
    const { resource: destination } = await json(['project', 'add', root]);
    const { work } = await json(['work', 'start', 'Push']);
    const actions = [{ command, why: 'Rebased', cwd: root }];
    const { id } = (await post('approval.request', { work: work.id, destination, summary: 'Push', actions }))
      .body;
    return run(['approval', 'decide', id, 'approve', '--owner', '--pin-stdin'], withPin);
  }

  copyFileSync(path, join(home, 'loom.db'));
  expect(await decide()).toMatchObject({ code: 3, stderr: expect.stringContaining('telar restore') });

  await json(['restore', path, '--pin-stdin'], withPin);
  expect((await post('work.ready')).status).toBe(200);
  expect((await decide()).code).toBe(0);
  await run(['stop']);
  expect((await json(['guard', 'check', '--command', command])).allow).toBe(true);
});
