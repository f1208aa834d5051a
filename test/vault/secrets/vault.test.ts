import { globSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { minute } from '#shared/time.ts';
import { openShop } from '#test/guard/shop.ts';
import { createRule, openLoom, pin } from '#test/support/loom.ts';
import { filesHolding, stockedLoom, token } from '#test/vault/stocked.ts';

const get = { name: 'TOKEN' };

test('it locks when its time is up, when told to, when the owner leaves and when the core ends', async () => {
  const { loom, owner, agent } = await stockedLoom();
  const ways = [
    async () => loom.clock.advance(5 * minute),
    () => owner('vault.lock'),
    () => loom.window('vault.suspend'),
    () => loom.restart(),
  ];
  for (const lock of ways) {
    await owner('vault.open', { pin, minutes: 5 });
    expect(await agent('secret.get', get)).toEqual({ value: token });
    await lock();
    expect((await agent.fails('secret.get', get)).code).toBe('vault_locked');
    expect((await owner.fails('secret.put', { name: 'B', value: 'b' })).code).toBe('vault_locked');
    expect(await agent('vault.status')).toMatchObject({ open: false, secrets: 1, localSecret: 'file' });
  }
});

test('wrong PINs at the vault are slowed down, across a restart', async () => {
  const loom = await openLoom();
  const overHttp = async () => loom.bearing((await loom.stranger('owner.login', { pin })).token);
  const owner = await overHttp();
  for (let attempt = 0; attempt < 5; attempt++)
    expect((await owner.fails('vault.open', { pin: 'wrong one' })).message).toBe('That is not the PIN.');
  expect((await owner.fails('vault.open', { pin })).code).toBe('rate_limited');
  await loom.restart();
  await expect(overHttp()).rejects.toThrow('5 wrong PINs');
  expect((await loom.owner('vault.open', { pin })).open).toBe(true);
});

test('two first openings at once make one vault', async () => {
  const { owner, configFolder } = await openLoom();
  await Promise.all([owner('vault.open', { pin }), owner('vault.open', { pin })]);
  expect(globSync('*.secret', { cwd: configFolder })).toHaveLength(1);
});

test('a lost or damaged local secret is named, nothing replaces it, and the loom goes on', async () => {
  const { loom, owner, agent } = await stockedLoom();
  const [file = ''] = globSync(join(loom.configFolder, '*.secret'));
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(filesHolding(loom.home, readFileSync(file, 'utf8').trim())).toEqual([]);
  renameSync(file, `${file}.away`);
  await loom.restart();
  await agent('work.ready');
  expect((await owner.fails('vault.open', { pin })).message).toContain(
    `local secret is missing from ${file}`,
  );
  expect((await owner.fails('owner.changePin', { pin, newPin: 'another' })).message).toContain('missing');
  expect(globSync(join(loom.configFolder, '*.secret'))).toEqual([]);
  writeFileSync(file, 'garbage');
  expect((await owner.fails('vault.open', { pin })).message).toContain('local secret is damaged');
  renameSync(`${file}.away`, file);
  await owner('vault.open', { pin });
  expect(await agent('secret.get', get)).toEqual({ value: token });
});

test('a damaged row, a swapped row and a damaged key each get their own message', async () => {
  const { loom, owner } = await stockedLoom();
  for (const name of ['A', 'B']) await owner('secret.put', { name, value: `value of ${name}` });
  loom.store.connection.exec(`
    update secrets set sealed = (select sealed from secrets where name = 'TOKEN') where name = 'A';
    update secrets set sealed = 'AAAA' || substr(sealed, 5) where name = 'B'`);
  await owner('vault.open', { pin });
  expect((await owner.fails('secret.get', { name: 'A' })).message).toContain('sealed value of TOKEN');
  expect((await owner.fails('secret.get', { name: 'B' })).message).toContain('B is damaged');
  expect(await owner('secret.get', get)).toEqual({ value: token });
  loom.store.connection.exec(`update vaults set data_key = substr(data_key, 2)`);
  expect((await owner.fails('vault.open', { pin })).message).toContain("The vault's key is damaged");
  expect((await owner('secret.list')).items).toHaveLength(3);
});

test('a secret goes only to work that uses its resource, and the hint mends that', async () => {
  const { loom, owner, folder, resource } = await stockedLoom();
  await owner('policy.set', { guard: 'observe', minutes: 60 });
  await owner('secret.put', { name: 'UNLISTED', value: 'not for anyone' });
  const b = loom.agent('b', folder);
  expect((await b.fails('secret.get', get)).code).toBe('no_work');
  const { work } = await b('work.start', { title: 'Other' });
  expect(await b.fails('secret.get', get)).toMatchObject({
    code: 'no_resource',
    hint: expect.stringContaining(`telar link add ${work.id} uses ${resource}`),
  });
  await b('link.add', { from: work.id, relation: 'uses', to: resource });
  expect(await b('secret.get', get)).toEqual({ value: token });
  expect((await b.fails('secret.get', { name: 'UNLISTED' })).message).toContain('No resource lists');
});

test('to be given a secret is an action even when the command only reads', async () => {
  const { owner, agent, resource } = await stockedLoom();
  const rule = await createRule(owner, { title: 'Never publish on Friday' });
  await owner('link.add', { from: resource, relation: 'governed_by', to: rule });
  const printenv = { argv: ['printenv'], secrets: ['TOKEN'] };
  expect((await agent.fails('command.begin', printenv)).message).toContain('Never publish on Friday');
  expect((await agent('command.begin', printenv)).secrets).toEqual({ TOKEN: token });
  await owner('budget.set', { period: 'day', actions: 1 });
  expect((await agent.fails('secret.get', get)).code).toBe('budget_spent');
});

test('a delegated session gets only the secrets that it was handed', async () => {
  const { loom, agent, folder, start } = await stockedLoom();
  const delegate = async (name: string, secrets: string[]) => {
    const helper = loom.bearing((await agent('session.delegate', { name, secrets })).token, folder);
    await start(helper);
    return helper;
  };
  expect((await (await delegate('one', ['OTHER'])).fails('secret.get', get)).code).toBe('outside_authority');
  expect(await (await delegate('two', ['TOKEN']))('secret.get', get)).toEqual({ value: token });
});

test('a production secret needs an approval, which a locked vault or a missing value does not spend', async () => {
  const { loom, agent, startOnProduction } = await openShop();
  const { approve } = await startOnProduction();
  const asked = { name: 'DB_PASSWORD', command: 'npm run migrate && npm run seed' };
  await approve([asked.command]);
  expect((await agent.fails('secret.get', asked)).code).toBe('vault_locked');
  await loom.owner('vault.open', { pin });
  expect((await agent.fails('secret.get', asked)).code).toBe('not_found');
  await loom.owner('secret.put', { name: 'DB_PASSWORD', value: token });
  expect((await agent.fails('secret.get', { name: 'DB_PASSWORD' })).code).toBe('approval_required');
  expect((await agent.fails('secret.get', { ...asked, command: 'true' })).code).toBe('approval_required');
  expect(await agent('secret.get', asked)).toEqual({ value: token });
  expect((await agent.fails('secret.get', asked)).code).toBe('approval_required');
});

test('the history says who used and changed which secret, and a retry keeps no value', async () => {
  const { loom, owner, agent, work, resource } = await stockedLoom();
  await agent('secret.get', { ...get, command: 'npm install' }, 'a key');
  await agent('command.begin', { argv: ['true'], secrets: ['TOKEN'] }, 'another key');
  expect(await owner('secret.put', { ...get, value: 'a newer value' }, 'a key')).toMatchObject({
    version: 2,
  });
  expect(await agent('secret.get', get, 'a key')).toEqual({ value: 'a newer value' });
  expect((await owner('secret.list')).items).toMatchObject([
    { name: 'TOKEN', version: 2, lastUsedAt: expect.any(String), resources: [{ id: resource }] },
  ]);
  await owner('secret.remove', get);
  expect((await owner('secret.history', get)).items.toReversed()).toMatchObject([
    { event: 'added', by: 'Owner' },
    { event: 'used', by: 'a', work, command: 'npm install' },
    { event: 'used', command: 'telar run --secret TOKEN -- true' },
    { event: 'rotated' },
    { event: 'used' },
    { event: 'removed' },
  ]);
  expect(loom.store.connection.prepare(`select * from replies`).all()).toEqual([]);
});

test.each([
  'secret get A',
  'call command.begin',
  'command begin',
  'call owner.resetPin',
  'recover',
  'pin reset',
])("the guard keeps `telar %s` from an agent's shell", async (words) => {
  const { ask, start } = await openShop();
  await start();
  expect(await ask(`telar ${words}`)).toEqual(['outside_authority']);
});
