import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { vaults } from '#core/vault/secrets/data-key.ts';
import { secretsOf, unsealValue } from '#core/vault/secrets/secrets.ts';
import { inherit } from '#core/vault/succession/recovery-key.ts';
import { openShop } from '#test/guard/shop.ts';
import { key, pin } from '#test/support/loom.ts';
import { filesHolding, stockedLoom, token } from '#test/vault/stocked.ts';

const newPin = 'a new passphrase';

async function expectTokenOpens(loom, bearer: string, withPin = newPin) {
  const owner = loom.bearing(bearer);
  await owner('vault.open', { pin: withPin });
  expect(await owner('secret.get', { name: 'TOKEN' })).toEqual({ value: token });
  return owner;
}

test('any k shares set a new PIN, as people type them, and the old PIN and its bearers end', async () => {
  const { loom, owner } = await stockedLoom();
  const { keys } = await owner('succession.set', { pin, kind: 'shares', shares: 5, threshold: 3 });
  expect(filesHolding(loom.home, keys[0].slice(-20))).toEqual([]);
  const typed = (share: string) =>
    ` ${share.slice(6).replaceAll('0', 'O').replaceAll('1', 'l').replaceAll('-', ' ').toLowerCase()}\r`;
  for (const chosen of [keys.slice(0, 3), [keys[4], keys[1], keys[3]].map(typed), keys]) {
    const heir = await expectTokenOpens(
      loom,
      (await loom.window('owner.recover', { keys: chosen, pin: newPin })).token,
    );
    expect(await heir('vault.status')).toMatchObject({ pinReplaced: { by: 'recovery' }, setAside: 0 });
  }
  expect((await owner.fails('vault.lock')).code).toBe('unauthenticated');
  expect((await loom.window.fails('owner.login', { pin })).code).toBe('unauthenticated');
});

test('too few, repeated, mistyped, mixed and outdated shares each get their own message', async () => {
  const { loom, owner } = await stockedLoom();
  const set = async (kind) => (await owner('succession.set', { pin, kind })).keys;
  const [outdated, [one = '', two = '']] = [await set('shares'), await set('shares')];
  const refusal = async (...keys: string[]) =>
    (await loom.window.fails('owner.recover', { keys, pin: newPin })).message;
  expect(await refusal(one)).toContain('Too few shares: 2 are needed');
  expect(await refusal(one, one)).toContain('one was given twice');
  expect(
    await refusal(
      one,
      two.slice(0, 30) + two.slice(30).replace(/\w/, (digit) => (digit === 'A' ? 'B' : 'A')),
    ),
  ).toContain('Share 2 is mistyped: its check');
  expect(await refusal(one.slice(0, -1), two)).toContain('Share 1 is mistyped: it has 55 digits');
  expect(await refusal(one, outdated[1])).toContain('another set');
  expect(await refusal(...outdated)).toContain('an earlier or later choice');
  expect(await set('none')).toEqual([]);
  expect(await refusal(one, two)).toContain('no recovery key');
  expect((await owner.fails('succession.set', { pin, kind: 'shares', threshold: 4 })).code).toBe('invalid');
  await expectTokenOpens(loom, (await loom.window('owner.login', { pin })).token, pin);
});

test('what a former trustee can take from an old backup opens no later one', async () => {
  const { loom, owner } = await stockedLoom();
  const { keys } = await owner('succession.set', { pin, kind: 'key' });
  const { vault, dataKey } = await inherit(loom.store.all(vaults), keys);
  const opened = () => secretsOf(loom.store, vault).map((row) => unsealValue(dataKey, row));
  expect(opened()).toEqual([token]);
  await owner('succession.set', { pin, kind: 'none' });
  expect(opened()).toEqual([undefined]);
  await expectTokenOpens(loom, (await loom.window('owner.login', { pin })).token, pin);
});

test('changing the PIN keeps the secrets and the recovery key', async () => {
  const { loom, owner } = await stockedLoom();
  const { keys } = await owner('succession.set', { pin, kind: 'key' });
  await owner('owner.changePin', { pin, newPin });
  expect((await owner.fails('vault.open', { pin })).code).toBe('unauthenticated');
  await expectTokenOpens(loom, (await loom.window('owner.login', { pin: newPin })).token);
  await expectTokenOpens(loom, (await loom.window('owner.recover', { keys, pin })).token, pin);
});

test('approvals outlive a change of PIN, but not a reset', async () => {
  const { loom, ask, startOnProduction } = await openShop();
  const { approve } = await startOnProduction();
  await approve(['./deploy.sh', './deploy.sh']);
  await loom.owner('owner.changePin', { pin, newPin });
  await loom.window('owner.login', { pin: newPin });
  expect(await ask('./deploy.sh')).toEqual([]);
  await loom.window('owner.resetPin', { pin });
  expect(await ask('./deploy.sh')).toEqual(['approval_required']);
});

test.each(['PIN', 'recovery key'])(
  'a reset keeps the loom and sets values aside, and the earlier %s brings them back',
  async (proof) => {
    const { loom, owner: earlier, work } = await stockedLoom();
    const { keys } = await earlier('succession.set', { pin, kind: 'key' });
    const reset = await loom.window('owner.resetPin', { pin: newPin });
    const owner = loom.bearing(reset.token);
    expect(await owner('vault.status')).toMatchObject({
      open: false,
      secrets: 0,
      setAside: 1,
      pinReplaced: { by: 'reset' },
    });
    expect((await owner('node.get', { id: work })).status).toBe('open');
    expect(
      loom.store.connection.prepare(`select 1 from journal where operation = 'owner.resetPin'`).all(),
    ).toHaveLength(1);

    await owner('vault.open', { pin: newPin });
    expect((await owner.fails('vault.reclaim', { proof: newPin })).code).toBe('forbidden');
    expect((await owner('vault.reclaim', { proof: proof === 'PIN' ? pin : keys[0] })).reclaimed).toEqual([
      'TOKEN',
    ]);
    await expectTokenOpens(loom, reset.token);
    await owner('vault.dismiss');
    expect(await owner('vault.status')).not.toHaveProperty('pinReplaced');
  },
);

test("the agents' key alone cannot reset the PIN", async () => {
  const { loom, agent } = await stockedLoom();
  const local = loom.bearing(key);
  expect((await agent.fails('owner.resetPin', { pin: newPin })).code).toBe('forbidden');
  expect((await local.fails('owner.resetPin', { pin: newPin })).code).toBe('forbidden');
  writeFileSync(join(loom.home, 'reset.ticket'), 'the ticket');
  expect((await local.fails('owner.resetPin', { pin: newPin, ticket: 'a guess' })).code).toBe('forbidden');
  expect((await loom.owner('vault.status')).open).toBe(true);
});
