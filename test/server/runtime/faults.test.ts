import Database from 'better-sqlite3';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, globSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { hour } from '#shared/time.ts';
import { commandFile, machineWithLoom } from '#test/support/command.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { startWriters } from '#test/support/writers.ts';

test('kill -9 under eight writers, again and again, loses no acknowledged write and repeats none', async () => {
  const machine = await machineWithLoom();
  let core = await machine.serve();
  const writers = await startWriters(machine, 8);
  for (let round = 0; round < 10; round++) {
    await writers.advance(5 + ((round * 17) % 31));
    core.kill('SIGKILL');
    await once(core, 'exit');
    core = await machine.serve();
  }
  await writers.expectNothingLost();
});

test('a full disk refuses writes by name, and loses none of those that it took', async () => {
  const { home, env, post, json, endpoint } = await machineWithLoom();
  // A limit on the size of files fails a write as a full disk does, and needs no root.
  const blocks = Math.ceil(statSync(join(home, 'loom.db')).size / 512) + 2000;
  const core = spawn(
    'sh',
    ['-c', `ulimit -f ${blocks}; exec "$0" "$1" serve`, process.execPath, commandFile],
    { env },
  );
  await expect.poll(() => endpoint()?.pid).toBe(core.pid);

  const create = () => post('node.create', { type: 'work', title: 'Big', body: 'word '.repeat(20_000) });
  const stored: string[] = [];
  let answer = await create();
  for (; answer.status === 200; answer = await create()) stored.push(answer.body.id);
  expect(answer.body.error.message).toContain('disk is full');
  expect(stored.length).toBeGreaterThan(0);
  expect((await post('node.get', { id: stored[0] })).status).toBe(200);

  core.kill('SIGKILL');
  await once(core, 'exit');
  expect(
    (await json(['node', 'list', '--type', 'work', '--limit', '500'])).items.map(({ id }) => id),
  ).toEqual(stored);
  expect((await json(['audit', 'verify'])).ok).toBe(true);
});

test.each([
  ['a newer Telar', (db) => db.pragma('user_version = 99')],
  // As if a migration had stopped half-way, which its one transaction rules out.
  ['could not be brought from format 0', (db) => db.pragma('user_version = 0')],
  ['another program', (db) => db.pragma('application_id = 7')],
])('a database that cannot be used is named and left as it is: %s', async (cause, change) => {
  const { home, run } = await machineWithLoom();
  const file = join(home, 'loom.db');
  const db = new Database(file);
  change(db);
  db.close();
  const before = readFileSync(file);
  expect(await run(['work', 'ready'])).toMatchObject({ code: 5, stderr: expect.stringContaining(cause) });
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('a clock that jumps, forwards or back, neither expires a claim nor makes it last', async () => {
  const { root, start, post, endpoint } = await machineWithLoom();
  const [preload, offset] = [join(root, 'clock.cjs'), join(root, 'offset')];
  writeFileSync(offset, '0');
  writeFileSync(
    preload,
    `const { now } = Date; let offset = 0;
     process.on('SIGUSR2', () => (offset = Number(require('node:fs').readFileSync(${JSON.stringify(offset)}))));
     Date.now = () => now() + offset;`,
  );
  const core = start(['serve'], { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  await expect.poll(() => endpoint()?.pid).toBe(core.pid);
  const asOther = (operation, input) => post(operation, input, { 'Telar-Session': 'b' });
  const { work } = (await post('work.start', { title: 'Long job', ttlSeconds: 600 })).body;
  async function jump(by) {
    writeFileSync(offset, String(by));
    core.kill('SIGUSR2');
    await sleep(100);
  }

  await jump(48 * hour);
  expect((await asOther('work.claim', { id: work.id })).body.error.code).toBe('already_claimed');
  await post('work.claim', { id: work.id, ttlSeconds: 1 });
  await jump(-48 * hour);
  await expect.poll(async () => (await asOther('work.claim', { id: work.id })).status).toBe(200);
  expect((await post('audit.verify')).body.ok).toBe(true);
});

/** This build, calling itself another version. */
function buildOf(version: string) {
  const folder = join(scratchFolder(), 'dist', 'cli');
  cpSync(dirname(commandFile), folder, { recursive: true });
  symlinkSync(join(commandFile, '../../../node_modules'), join(folder, 'node_modules'));
  const own = JSON.parse(readFileSync(join(commandFile, '../../../package.json'), 'utf8')).version;
  for (const file of globSync(join(folder, '*.cjs'))) {
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(`\`${own}`, `\`${version}`));
  }
  return join(folder, 'telar.cjs');
}

test('an older core that a call started is replaced, and any other mismatch is stated with its fix', async () => {
  const { env, run, endpoint } = await machineWithLoom();
  async function serve(version, ...flags) {
    const core = spawn(process.execPath, [buildOf(version), 'serve', ...flags], { env });
    await expect.poll(() => endpoint()?.pid).toBe(core.pid);
    return core.pid;
  }

  const older = await serve('0.0.1', '--on-demand');
  expect(await run(['node', 'create', 'work', 'Once'])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/0\.0\.1.*Replacing/),
  });
  expect(endpoint()?.pid).not.toBe(older);
  expect(await run(['work', 'ready'])).toMatchObject({
    stdout: expect.stringMatching(/^work-1 [^\n]*\n$/),
    stderr: '',
  });

  for (const [version, fix] of [
    ['0.0.1', 'telar stop'],
    ['99.0.0', 'Upgrade this command'],
  ]) {
    await run(['stop']);
    const pid = await serve(version);
    expect(await run(['work', 'ready'])).toMatchObject({ code: 0, stderr: expect.stringContaining(fix) });
    expect(endpoint()?.pid).toBe(pid);
  }
});

test.each([
  ['answers', (socket) => socket.end('HTTP/1.0 200 OK\r\n\r\n{"items": ["not yours"]}')],
  ['never answers', () => {}],
])('a stale endpoint whose process id and port are those of another program that %s', async (_, behave) => {
  const { home, json } = await machineWithLoom();
  const squatter = createServer((socket) => behave(socket.on('error', () => {}).resume())).listen(
    0,
    '127.0.0.1',
  );
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const url = `http://127.0.0.1:${(squatter.address() as AddressInfo).port}`;
  writeFileSync(join(home, 'endpoint.json'), JSON.stringify({ url, key: 'old', pid: process.pid }));
  expect(await json(['work', 'ready'])).toEqual({ items: [] });
});
