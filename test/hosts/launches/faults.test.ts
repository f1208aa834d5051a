import { writeFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resetIn } from '#core/hosts/launches/host-faults.ts';
import { hour, minute, second } from '#shared/time.ts';
import { openWorkplace } from '#test/code/workplace.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { isAlive } from './launch-pad.ts';

/** A core whose clock the test moves, and whose host says one thing and then nothing. */
async function withQuietHost() {
  const { loom } = await openWorkplace();
  const bin = scratchFolder();
  const said = { type: 'assistant', message: { content: [{ type: 'text', text: 'Let me think' }] } };
  writeFileSync(
    join(bin, 'claude'),
    `#!/bin/sh\necho '${JSON.stringify(said)}'\nwhile test -d ${bin}; do cat ${bin}/more 2>/dev/null; sleep 0.2; done\n`,
    { mode: 0o755 },
  );
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(`${loom.home}-worktrees`, { recursive: true, force: true });
  });
  const [project] = (await loom.owner('project.list')).items;
  await loom.owner('node.create', { type: 'work', title: 'Think', project: project.id });
  const { id } = await loom.owner('launch.start', { work: 'work-1', host: 'claude' });
  await expect.poll(async () => (await loom.owner('launch.transcript', { id })).total).toBe(2);
  return { loom, bin, launch: () => loom.owner('launch.get', { id }) };
}

test('a host that is silent for minutes is ended, though not because the machine slept', async () => {
  const { loom, launch } = await withQuietHost();
  loom.clock.sleep(8 * hour);
  await setTimeout(400);
  expect((await launch()).status).toBe('running');
  await expect
    .poll(() => (loom.clock.advance(minute), launch()))
    .toMatchObject({
      status: 'failed',
      reason: 'Claude Code was silent for too long, and was ended. Its last words: Let me think',
    });
  expect((await loom.owner('node.get', { id: 'work-1' })).status).toBe('pending');
});

test('on a full disk its host is ended, and it says so as soon as there is room', async () => {
  const { loom, bin, launch } = await withQuietHost();
  const { connection } = loom.store;
  const pid = connection.prepare('select pid from turns').pluck().get();
  connection.pragma(`max_page_count = ${Number(connection.pragma('page_count', { simple: true }))}`);
  writeFileSync(join(bin, 'more'), `${'x'.repeat(7000)}\n`.repeat(100));
  await expect.poll(() => isAlive(pid)).toBe(false);
  connection.pragma('max_page_count = 1000000');
  await expect
    .poll(launch)
    .toMatchObject({ status: 'failed', reason: expect.stringContaining('disk is full') });
  expect((await loom.owner('node.get', { id: 'work-1' })).status).toBe('pending');
});

test('a rate limit is waited for as each host words it', () => {
  const now = new Date(2027, 0, 5, 23, 30).getTime();
  const waits = {
    [`Claude AI usage limit reached|${now / second + 60}`]: minute,
    "You've hit your limit · resets 3am": 3.5 * hour,
    "You've hit your usage limit. Try again at 11:45 PM.": 15 * minute,
    'Rate limit reached. Please try again in 1.5s.': 1500,
    'Your quota will reset after 2h30m': 2.5 * hour,
    '429 Too Many Requests': 15 * minute,
  };
  expect(Object.fromEntries(Object.keys(waits).map((words) => [words, resetIn(words, now) - now]))).toEqual(
    waits,
  );
});
