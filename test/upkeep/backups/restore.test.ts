import Database from 'better-sqlite3';
import { copyFileSync, cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRule, createWork, idsOf, openLoom, pin, type TestLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

async function backedUpWithSecret() {
  const loom = await openLoom();
  const { keys } = await loom.owner('succession.set', { pin, kind: 'key' });
  await loom.owner('vault.open', { pin });
  await loom.owner('secret.put', { name: 'TOKEN', value: 'the first token' });
  return { loom, keys, path: (await loom.owner('backup.create')).path };
}

async function ownerWith(loom: TestLoom, withPin: string) {
  return loom.bearing((await loom.window('owner.login', { pin: withPin })).token);
}

async function tokenWith(loom: TestLoom, withPin: string, name = 'TOKEN') {
  const owner = await ownerWith(loom, withPin);
  await owner('vault.open', { pin: withPin });
  return (await owner('secret.get', { name })).value;
}

test('after a restore the PIN and the recovery key of now open the loom and its secrets', async () => {
  const { loom, keys, path } = await backedUpWithSecret();
  await loom.window('owner.recover', { keys, pin: 'second PIN' });
  await loom.window('backup.restore', { path, pin: 'second PIN' });

  expect(await tokenWith(loom, 'second PIN')).toBe('the first token');
  expect((await loom.window.fails('owner.login', { pin })).code).toBe('unauthenticated');
  expect((await (await ownerWith(loom, 'second PIN'))('vault.status')).pinReplaced?.by).toBe('recovery');
});

test.each(['PIN', 'key'])(
  'a backup whose secrets need the %s of its time asks for it before anything changes',
  async (way) => {
    const { loom, keys: earlier, path } = await backedUpWithSecret();
    await loom.owner('owner.changePin', { pin, newPin: 'second PIN' });
    const { keys } = await loom.owner('succession.set', { pin: 'second PIN', kind: 'shares' });
    const later = await createWork(loom.owner);
    const request = { path, pin: 'second PIN' };

    expect(await loom.owner('backup.restore', { ...request, dryRun: true })).toMatchObject({
      lockedSecrets: 1,
    });
    expect((await loom.owner.fails('backup.restore', request)).code).toBe('vault_locked');
    expect((await loom.owner.fails('backup.restore', { ...request, backupKey: 'a guess' })).code).toBe(
      'forbidden',
    );
    expect(idsOf(await loom.owner('work.list'))).toEqual([later]);

    await loom.owner('backup.restore', { ...request, backupKey: way === 'PIN' ? pin : earlier[0] });
    expect(await tokenWith(loom, 'second PIN')).toBe('the first token');
    expect((await loom.window.fails('owner.recover', { keys: earlier, pin })).code).toBe('forbidden');
    await loom.window('owner.recover', { keys, pin: 'third PIN' });
    expect(await tokenWith(loom, 'third PIN')).toBe('the first token');
  },
);

test('with the earlier PIN forgotten, the secrets can be set aside, and reclaimed when it turns up', async () => {
  const { loom, path } = await backedUpWithSecret();
  await loom.window('owner.resetPin', { pin: 'second PIN' });
  expect(await loom.window('backup.restore', { path, pin: 'second PIN', setAside: true })).toMatchObject({
    lockedSecrets: 1,
  });
  const owner = await ownerWith(loom, 'second PIN');
  await owner('vault.open', { pin: 'second PIN' });
  expect((await owner('vault.reclaim', { proof: pin })).reclaimed).toEqual(['TOKEN']);
});

test('a backup of the first release restores, with its secrets, and leaves the backup of the upgrade alone', async () => {
  const fixture = join(import.meta.dirname, '../../fixtures/format-1');
  const known = JSON.parse(readFileSync(join(fixture, 'known.json'), 'utf8'));
  const loom = await openLoom();
  const path = join(scratchFolder(), 'old.db');
  copyFileSync(join(fixture, 'loom.db'), path);
  cpSync(join(fixture, 'config'), loom.configFolder, { recursive: true });

  expect(await loom.owner('backup.restore', { path, pin, backupKey: known.pin })).toMatchObject({
    missingProjects: [{ id: 'project-1', name: 'shop', path: '/srv/shop' }],
  });
  expect(await loom.owner('stats.authorship')).toMatchObject(known.authorship);
  expect(await tokenWith(loom, pin, 'SHOP_TOKEN')).toBe(known.secrets.SHOP_TOKEN);
  expect(existsSync(join(loom.home, 'backups', 'before-format-2.db'))).toBe(false);
});

test('a restore keeps pauses, spending, secrecy and ended delegates, and names whatever else it loosens', async () => {
  const loom = await openLoom();
  const { owner } = loom;
  const agent = loom.agent();
  await owner('budget.set', { period: 'day', tokens: 1000 });
  const plans = await createWork(owner);
  await agent('work.start', { title: 'Mine' });
  const delegate = loom.bearing((await agent('session.delegate', { name: 'helper' })).token);
  const { path } = await owner('backup.create');

  await delegate('session.end');
  await agent('usage.report', { tokens: 900 });
  await owner('budget.set', { period: 'day', tokens: 950 });
  await owner('node.update', { id: plans, version: 1, confidential: true });
  const rule = await createRule(owner, { always: true });
  await owner('node.create', {
    type: 'resource',
    title: 'Shop',
    environment: 'production',
    hosts: ['shop.test'],
  });
  await owner('agent.level', { agent: 'other/default', level: 0 });
  await owner('agent.pause', { agent: 'other/default' });
  await owner('agent.pause', {});

  const looser = [
    `end ${rule}`,
    expect.stringContaining('production'),
    'raise the budget of person-1 day',
    'promote other/default',
  ];
  expect((await owner('backup.restore', { path, pin, dryRun: true })).looser).toEqual(looser);
  expect(idsOf(await owner('node.list', { type: 'rule' }))).toEqual([rule]);
  expect((await owner('backup.restore', { path, pin })).looser).toEqual(looser);

  expect((await agent.fails('node.create', { type: 'work', title: 'More' })).code).toBe('paused');
  expect((await agent.fails('node.get', { id: plans })).code).toBe('not_found');
  expect((await delegate.fails('work.ready')).code).toBe('unauthenticated');
  expect(JSON.stringify(await owner('budget.list'))).toContain('"tokens":900');
  expect(await owner('agent.get', { agent: 'other/default' })).toMatchObject({ paused: true });
});

test('no id is given twice while agents create cards during a restore', async () => {
  const loom = await openLoom();
  const { path } = await loom.owner('backup.create');
  const ids: string[] = [];
  let isRestoring = true;
  const creating = ['a', 'b', 'c'].map(async (session) => {
    for (let afterwards = 0; afterwards < 5; afterwards += isRestoring ? 0 : 1)
      await createWork(loom.agent(session)).then(
        (id) => ids.push(id),
        (error) => expect(error.code).toBe('unreachable'),
      );
  });
  await loom.owner('backup.restore', { path, pin });
  isRestoring = false;
  await Promise.all(creating);
  expect(ids.length).toBeGreaterThan(15);
  expect(new Set(ids).size).toBe(ids.length);
});

test('a restore that cannot keep the old loom, or that another program is in the way of, is refused and the core goes on', async () => {
  const { owner, home } = await openLoom();
  const { path } = await owner('backup.create', { path: scratchFolder() });
  const kept = await createWork(owner);
  writeFileSync(join(home, 'backups'), '');
  expect((await owner.fails('backup.restore', { path, pin })).message).toMatch(
    /backups.*Nothing was changed/,
  );
  rmSync(join(home, 'backups'));

  const other = new Database(join(home, 'loom.db'));
  other.pragma('user_version');
  expect((await owner.fails('backup.restore', { path, pin })).message).toContain('another program has');
  other.close();
  expect(idsOf(await owner('work.list'))).toEqual([kept]);
  expect(await createWork(owner)).toBe('work-2');
});

test('the status of the vault does not say that a missing local secret is there', async () => {
  const { loom, keys } = await backedUpWithSecret();
  renameSync(loom.configFolder, join(scratchFolder(), 'away'));
  expect(await loom.owner('vault.status')).toMatchObject({ localSecretMissing: true });
  await loom.window('owner.recover', { keys, pin });
  expect((await (await ownerWith(loom, pin))('vault.status')).localSecretMissing).toBeUndefined();
});

test('a recovery key changes nothing until it is confirmed, and then opens a backup at once', async () => {
  const { loom, keys: inForce } = await backedUpWithSecret();
  const { owner, window } = loom;
  const dropped = await owner('succession.set', { pin, kind: 'key', draft: true });
  expect((await window.fails('owner.recover', { keys: dropped.keys, pin })).code).toBe('forbidden');
  expect(await owner('vault.status')).toMatchObject({ open: true });

  const { keys, draft } = await owner('succession.set', { pin, kind: 'shares', draft: true });
  expect((await owner.fails('succession.confirm', { pin, draft: dropped.draft })).code).toBe('not_found');
  const { backup } = await owner('succession.confirm', { pin, draft });
  expect((await window.fails('owner.recover', { keys: inForce, pin })).code).toBe('forbidden');

  const heir = await openLoom();
  await heir.owner('backup.restore', { path: backup, pin, backupKey: keys.slice(1).join('\n') });
  expect(await tokenWith(heir, pin)).toBe('the first token');
});
