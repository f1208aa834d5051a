import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { day, hour } from '#shared/time.ts';
import { contentsOf, openWorkplace } from './workplace.ts';

test('a snapshot is taken at a claim and at its end, leaves no trace in the repository, and runs none of its hooks', async () => {
  const { loom, folder, owner, agent } = await openWorkplace();
  owner.sh(
    'echo x >> a.txt; git stash; echo y >> a.txt; echo z > new.txt; echo kept > kept.db; git add -f kept.db',
  );
  owner.sh(
    "for hook in reference-transaction post-index-change post-checkout; do echo 'touch ran' > .git/hooks/$hook; chmod +x .git/hooks/$hook; done",
  );
  const repository = () => owner.sh('find .git -type f -exec sha1sum {} + | sort');
  const [before, files] = [repository(), contentsOf(folder)];
  const a = await agent('a');
  await a.call('work.release', { id: a.work });
  const b = await agent('b');
  await b.close();
  expect(repository()).toBe(before);
  const { items } = await b.call('snapshot.list');
  expect(items.map(({ reason, work }) => [reason, work])).toEqual([
    ['close', b.work],
    ['claim', b.work],
    ['release', a.work],
    ['claim', a.work],
  ]);

  owner.sh(
    'rm .git/hooks/*; git reset --hard; git clean -fd; git stash drop; git gc -q --prune=now; echo later > later.txt',
  );
  const { snapshot, ...restored } = await loom.owner('snapshot.restore', { id: items[0].id });
  expect(restored.files).toEqual(['a.txt', 'kept.db', 'later.txt', 'new.txt']);
  expect(contentsOf(folder)).toEqual(files);
  expect(owner.sh('git stash list')).toContain('WIP on main');
  await loom.owner('snapshot.restore', { id: snapshot });
  expect(owner.read('later.txt')).toBe('later\n');
});

test('in assist, the work that opens itself has its snapshot and its first change', async () => {
  const { loom, folder, owner } = await openWorkplace();
  await loom.owner('policy.set', { guard: 'assist' });
  const a = loom.agent('a', folder);
  await a('guard.check', { path: 'a.txt' });
  owner.write('a.txt', 'new\n');
  const [{ work, reason }] = (await a('snapshot.list')).items;
  expect(reason).toBe('claim');
  expect((await a('work.changes', { id: work })).files).toMatchObject([
    { path: 'a.txt', added: 1, removed: 20 },
  ]);
});

test('snapshots are pruned by age and by size, and a diff stays', async () => {
  const { loom, owner, agent } = await openWorkplace();
  async function pass(time: number) {
    // It takes its turn after the pruning in the background.
    await loom.owner('snapshot.prune');
    loom.clock.advance(time);
    await loom.restart();
    owner.sh(`find ${loom.home}/snapshots/objects -type f -exec touch -d '1 hour ago' {} +`);
  }
  const works = [];
  for (const name of ['a', 'b', 'c', 'd']) {
    owner.write('asset.bin', randomBytes(700_000));
    works.push(await agent(name));
    await works.at(-1).write(`of-${name}.txt`, `${name}\n`);
    await works.at(-1).close();
    await pass(name === 'a' ? 31 * day : 2 * hour);
  }
  const kept = async () => [...new Set((await loom.owner('snapshot.list')).items.map(({ work }) => work))];
  await expect.poll(kept).not.toContain(works[0].work);
  expect(await works[0].lines()).toEqual(['+a']);
  expect(await loom.owner.fails('snapshot.restore', { id: 'snapshot-1' })).toMatchObject({
    code: 'not_found',
  });

  const usage = await loom.owner('snapshot.prune', { megabytes: 2 });
  expect(usage).toMatchObject({ days: 30, megabytes: 2 });
  expect(usage.bytes).toBeLessThan(2e6);
  expect(await kept()).toEqual([works[3].work]);
  expect((await works[3].undo()).files).toEqual(['of-d.txt']);
});

test('a loom without its store, as after a restore elsewhere, says so and watches afresh', async () => {
  const { loom, agent } = await openWorkplace();
  const a = await agent('a');
  await a.write('a.txt', 'x\n');
  await a.close();
  rmSync(join(loom.home, 'snapshots'), { recursive: true });
  for (const [operation, id] of [
    ['work.diff', a.work],
    ['work.undo', a.work],
    ['snapshot.restore', 'snapshot-1'],
  ])
    expect(await loom.owner.fails(operation, { id }), operation).toMatchObject({
      code: 'not_found',
      message: expect.stringContaining('no longer kept'),
    });
  const b = await agent('b');
  await b.write('b.txt', 'y\n');
  expect((await b.undo()).files).toEqual(['b.txt']);
});
