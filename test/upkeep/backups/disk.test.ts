import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, chownSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '#db/open.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const withPin = { stdin: `${pin}\n` };
const limitFileSize = (pid: number, bytes: number | 'unlimited') =>
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

test.runIf(process.platform === 'linux')(
  'a loom that cannot grow is signed in to, backed up and exported, and a restore with no room is refused',
  async () => {
    const { home, root, serve, post, json, run, endpoint } = await machineWithLoom();
    const { pid } = await serve();
    const log = join(home, 'loom.db-wal');
    while (statSync(log).size < 1_500_000) await post('node.create', { type: 'work', title: 'Kept' });
    limitFileSize(pid, statSync(log).size);
    expect((await post('node.create', { type: 'work', title: 'Too much' })).status).toBe(500);

    const { path } = await json(['backup', join(root, 'saved.db'), '--pin-stdin'], withPin);
    const exported = await json(['export', join(root, 'saved.jsonl'), '--pin-stdin'], withPin);
    expect(readFileSync(exported.path, 'utf8')).toMatch(/"Kept"[^]*"end"/);

    limitFileSize(pid, 100_000);
    const refused = await run(['restore', path, '--pin-stdin'], withPin);
    expect(refused).toMatchObject({
      code: 4,
      stderr: expect.stringMatching(/disk[^]*Nothing was changed[^]*room/),
    });
    const guesses = await Promise.all(
      Array.from({ length: 7 }, () => post('owner.login', { pin: 'a guess' }, { 'Telar-Session': null })),
    );
    expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429]);

    limitFileSize(pid, 'unlimited');
    expect((await post('node.create', { type: 'work', title: 'Room again' })).status).toBe(200);
    expect(endpoint()?.pid).toBe(pid);
  },
);

test('a damaged loom is named in two lines, with the command that restores the newest whole backup', async () => {
  const { home, json, run } = await machineWithLoom();
  await json(['node', 'create', 'work', 'Kept']);
  const folder = scratchFolder();
  await json(['backup', 'folder', folder, '--pin-stdin'], withPin);
  const { path } = await json(['backup', '--pin-stdin'], withPin);
  await run(['stop']);
  writeFileSync(join(folder, 'newer.db'), readFileSync(path).subarray(0, 50_000));

  const file = join(home, 'loom.db');
  const whole = readFileSync(file);
  for (const [from, to] of [
    [0, 4096],
    [4096, 5 * 4096],
    [5 * 4096, 12 * 4096],
  ]) {
    writeFileSync(file, Buffer.from(whole).fill(7, from, to));
    const { stderr } = await run(['serve']);
    expect(stderr.trim().split('\n')).toEqual([
      expect.stringContaining(`${file} is damaged`),
      expect.stringContaining(`telar restore ${path}`),
    ]);
  }
  await json(['restore', path, '--pin-stdin'], withPin);
  expect((await json(['work', 'list'])).items).toMatchObject([{ title: 'Kept' }]);
  expect((await json(['backup', 'list'])).folder).toBe(folder);
});

test.runIf(process.platform !== 'win32')(
  'a read-only loom is refused with its files and the fix, and opens once they are mended',
  () => {
    const home = scratchFolder();
    const file = join(home, 'loom.db');
    openStore(file).close();
    // As the first release left them when it met a read-only loom.
    const files = [file, `${file}-wal`, `${file}-shm`];
    for (const each of files.slice(1)) writeFileSync(each, '');
    for (const each of files) chmodSync(each, 0o444);
    // Permissions do not bind root, so the child gives that up once it has loaded all that it needs.
    const nobody = process.getuid?.() === 0 ? 65_534 : undefined;
    if (nobody) for (const each of [home, ...files]) chownSync(each, nobody, nobody);
    const script = `
    import { openStore } from '#db/open.ts';
    openStore(':memory:').close();
    ${nobody ? `process.setuid(${nobody});` : ''}
    try {
      openStore(process.argv[1]).connection.exec('delete from replies');
      console.log('opened');
    } catch (error) {
      console.log(error.hint);
    }`;
    const open = () =>
      spawnSync(process.execPath, ['--input-type=module', '-e', script, file], {
        cwd: import.meta.dirname,
        encoding: 'utf8',
      }).stdout.trim();

    expect(open()).toContain(`chmod u+rw ${files.join(' ')}`);
    execFileSync('chmod', ['u+rw', ...files]);
    expect(open()).toBe('opened');
  },
);
