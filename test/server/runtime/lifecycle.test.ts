import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bareMachine, machineWithLoom } from '#test/support/command.ts';
import { pin } from '#test/support/loom.ts';

test('init leaves no core, a call starts one, status starts none, and stop ends it', async () => {
  const { run, json, endpoint } = await machineWithLoom();
  expect((await run(['status'])).code).toBe(5);
  expect(await json(['work', 'ready'])).toEqual({ items: [] });
  expect(await json(['status'])).toMatchObject({ owner: 'Owner', session: 'a', pid: endpoint()?.pid });
  expect(await run(['serve'])).toMatchObject({ code: 3, stderr: expect.stringContaining('already serves') });
  expect((await run(['init', '--owner', 'Other', '--pin-stdin'], { stdin: pin })).code).toBe(3);
  expect(await json(['stop'])).toMatchObject({ stopped: true });
  expect((await run(['work', 'ready'], { env: { TELAR_AUTOSTART: '0' } })).code).toBe(5);
  expect(endpoint()).toBeUndefined();
});

test('before init, a call says what to do, and init works through a running core', async () => {
  const { run, serve } = bareMachine();
  expect(await run(['work', 'ready'])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('telar init'),
  });
  expect((await run(['init', '--owner', 'Owner', '--pin-stdin'], { stdin: '12345' })).code).toBe(4);
  await serve();
  expect((await run(['work', 'ready'])).stderr).toContain('telar init');
  expect((await run(['init', '--owner', 'Owner', '--pin-stdin'], { stdin: `${pin}\r\n` })).code).toBe(0);
  expect((await run(['audit', 'list', '--owner', '--pin-stdin'], { stdin: pin })).code).toBe(0);
});

test.each(['SIGTERM', 'SIGKILL'])('a restart in mid-work after %s goes unnoticed', async (signal) => {
  const { serve, json, endpoint } = await machineWithLoom();
  const core = await serve();
  const { url, key } = endpoint();
  const { work, lease } = await json(['work', 'start', 'Long job']);
  core.kill(signal);
  await once(core, 'exit');

  await json(['work', 'log', work.id, 'Still here', '--generation', String(lease.generation)]);
  expect(endpoint()).toMatchObject({ url, key });
  expect((await json(['work', 'history', work.id])).items.map(({ kind }) => kind)).toEqual([
    'started',
    'action',
  ]);
});

test('ten clients that all find no core end up with one, and every write arrives once', async () => {
  const numbers = Array.from({ length: 10 }, (_, index) => index + 1);
  const { json } = await machineWithLoom();
  const created = await Promise.all(numbers.map((n) => json(['node', 'create', 'work', `Work ${n}`])));
  expect(new Set(created.map(({ id }) => id))).toEqual(new Set(numbers.map((n) => `work-${n}`)));
});

test('a program that took the port of a dead core gets no key', async () => {
  const { serve, json, endpoint } = await machineWithLoom();
  const core = await serve();
  const { url } = endpoint();
  core.kill('SIGKILL');
  await once(core, 'exit');
  let connections = 0;
  const squatter = createServer(() => connections++).listen(Number(new URL(url).port), '127.0.0.1');
  onTestFinished(() => void squatter.close());

  expect(await json(['work', 'ready'])).toEqual({ items: [] });
  expect(endpoint()?.url).not.toBe(url);
  expect(connections).toBe(0);
});

test('a core that cannot start says why to the call that needed it', async () => {
  const { run, home } = await machineWithLoom();
  writeFileSync(join(home, 'loom.db'), 'not a database, but long enough to be taken for one');
  expect(await run(['work', 'ready'])).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('is damaged'),
  });
});
