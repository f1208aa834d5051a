import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { minute } from '#shared/time.ts';
import { openLoom, pin } from '#test/support/loom.ts';

test('a loom gets its owner once', async () => {
  const { agent, stranger } = await openLoom();
  expect(await agent().fails('owner.init', { name: 'Me', pin: 'my own pin' })).toMatchObject({
    code: 'conflict',
  });
  expect(await stranger.fails('owner.login', { pin: 'my own pin' })).toMatchObject({
    code: 'unauthenticated',
  });
});

test('the bearer is never stored, and ends on logout and with the core', async () => {
  const loom = await openLoom();
  const first = await loom.stranger('owner.login', { pin }, 'a key');
  const second = await loom.stranger('owner.login', { pin });
  const stored = loom.store.connection.serialize();
  expect([stored.includes(first.token), stored.includes(pin)]).toEqual([false, false]);

  await loom.bearing(first.token)('owner.logout');
  expect(await loom.bearing(first.token).fails('audit.list')).toMatchObject({ code: 'unauthenticated' });
  expect(await loom.bearing(second.token)('audit.list')).toHaveProperty('items');
  await loom.restart();
  expect(await loom.bearing(second.token).fails('audit.list')).toMatchObject({ code: 'unauthenticated' });
});

test('guesses are slowed down, at once and across restarts, and never lock the window out', async () => {
  const loom = await openLoom();
  const guesses = await Promise.all(
    Array.from({ length: 20 }, (_, n) => loom.stranger.fails('owner.login', { pin: `guess ${n}` })),
  );
  expect(guesses.filter(({ code }) => code === 'unauthenticated')).toHaveLength(5);
  await loom.restart();
  expect(await loom.stranger.fails('owner.login', { pin })).toMatchObject({ code: 'rate_limited' });
  expect(await loom.window('owner.login', { pin })).toHaveProperty('token');
  loom.clock.advance(minute);
  expect(await loom.stranger('owner.login', { pin })).toHaveProperty('token');
});

test('signing in writes nothing where a config folder that was moved away must be put back', async () => {
  const loom = await openLoom();
  rmSync(loom.configFolder, { recursive: true });
  await loom.restart();
  await loom.owner('vault.status');
  expect(existsSync(loom.configFolder)).toBe(false);
});
