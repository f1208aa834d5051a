import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { done } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { childOf, issue, openBeads, readyIds, waitsFor } from './backlogs.ts';

const comment = (text: string) => ({ author: 'ana', text, created_at: '2025-03-01T11:00:00Z' });

test('for any backlog and any later state of it, a dry run foretells the import and a repeat writes nothing', async () => {
  const ids = ['a', 'b', 'c', 'd', 'e'];
  const fields = fc.record({
    status: fc.constantFrom('open', 'closed', 'blocked', 'deferred', 'tombstone'),
    description: fc.constantFrom('', 'Brief'),
    comments: fc.subarray([comment('One'), comment('One'), comment('Two')]),
    dependencies: fc.subarray([...waitsFor(...ids), ...childOf(...ids)], { maxLength: 3 }),
  });
  const backlog = fc.tuple(...ids.map((id) => fields.map((chosen) => issue(id, chosen))));

  await fc.assert(
    fc.asyncProperty(fc.tuple(backlog, backlog, backlog), async (states) => {
      const { loom, path, write } = await openBeads();
      const writes = () => loom.store.connection.prepare('select total_changes()').pluck().get();
      for (const state of states) {
        write(...state);
        const before = writes();
        const foretold = await loom.owner('import.beads', { path, dryRun: true });
        expect(writes()).toBe(before);
        expect(await loom.owner('import.beads', { path })).toEqual(foretold);
        const after = writes();
        expect(await loom.owner('import.beads', { path })).toMatchObject({ created: 0, updated: 0 });
        expect(writes()).toBe(after);
      }
    }),
    { numRuns: 25 },
  );
});

test('a changed source updates what changed there, and keeps what changed in Telar', async () => {
  const { loom, bring, get } = await openBeads();
  await bring(issue('a', { description: 'Old', labels: ['old'], comments: [comment('One')] }), issue('b'));
  const { id } = await get('a');
  await loom.owner('node.update', { id, version: 1, body: 'Mine', priority: 0, labels: ['old', 'mine'] });

  const changed = {
    title: 'New',
    description: 'New',
    labels: ['new'],
    comments: [comment('One'), comment('Two')],
  };
  const report = await bring(issue('a', changed), issue('b'));
  expect(report).toMatchObject({ updated: 1, unchanged: 1, warnings: [expect.stringContaining('"body"')] });
  expect(await get('a')).toMatchObject({ title: 'New', body: 'Mine', priority: 0, labels: ['mine', 'new'] });
  expect((await loom.owner('work.history', { id })).items.map(({ text }) => text)).toEqual(['One', 'Two']);
});

test('closing, reopening and turning an edge round at the source reach the queue', async () => {
  const { loom, bring, get } = await openBeads();
  const dependant = issue('b', { dependencies: waitsFor('a') });
  await bring(issue('a'), dependant);
  await bring(issue('a', { status: 'closed', close_reason: 'Shipped' }), dependant);
  expect(await get('a')).toMatchObject({ status: 'closed', result: 'Shipped' });
  expect(await readyIds(loom.owner)).toEqual(['b']);

  await bring(issue('a'), dependant);
  expect(await get('a')).not.toHaveProperty('result');
  expect(await readyIds(loom.owner)).toEqual(['a']);

  expect((await bring(issue('a', { dependencies: waitsFor('b') }), issue('b'))).warnings).toEqual([]);
  expect(await readyIds(loom.owner)).toEqual(['b']);
});

test('work closed in Telar stays closed, with its own result', async () => {
  const { agent, bring, get } = await openBeads();
  await bring(issue('a'));
  const { work } = await agent('work.claim');
  await agent('work.close', { id: work.id, ...done });
  for (const status of ['blocked', 'closed', 'open']) {
    await bring(issue('a', { status, close_reason: 'Theirs' }));
    expect(await get('a')).toMatchObject({ status: 'closed', result: done.result });
  }
});

test.each([
  ['closing', { status: 'closed' }, {}, 'closed'],
  ['a hold', { status: 'blocked' }, {}, 'blocked'],
  ['a new blocker', { dependencies: waitsFor('b', 'c') }, {}, 'blocked'],
  ['a reopened blocker', {}, { status: 'open' }, 'blocked'],
])('%s waits for a live claim to end', async (_change, claimed, blocker, status) => {
  const { agent, bring, get } = await openBeads();
  const backlog = (a: object, b: object) => [
    issue('a', { dependencies: waitsFor('b'), ...a }),
    issue('b', { status: 'closed', ...b }),
    issue('c'),
  ];
  await bring(...backlog({}, {}));
  const { id } = await get('a');
  await agent('work.claim', { id });

  expect((await bring(...backlog(claimed, blocker))).warnings).toEqual([expect.stringContaining('claimed')]);
  expect((await get('a')).status).toBe('open');
  await agent('work.release', { id });
  await bring(...backlog(claimed, blocker));
  expect((await get('a')).status).toBe(status);
});

test('a lifted hold and a removed link stay away, and a hold placed in Telar stays', async () => {
  const { loom, agent, bring, get } = await openBeads();
  const backlog = (title: string, status: string) => [
    issue('a', { title, status: 'deferred', dependencies: waitsFor('b') }),
    issue('b', { status }),
  ];
  await bring(...backlog('Old', 'open'));
  const [a, b] = [await get('a'), await get('b')];
  await loom.owner('work.resume', { id: a.id });
  await loom.owner('link.remove', { from: a.id, relation: 'blocked_by', to: b.id });
  await agent('work.claim', { id: b.id });
  await agent('work.hold', { id: b.id, evidence: 'No key', needed: 'A key' });

  await bring(...backlog('New', 'closed'));
  expect(await get('a')).toMatchObject({ title: 'New', ready: true });
  expect((await get('b')).hold?.needed).toBe('A key');
});

test('the same id is other work in another project, or with another title and creation date', async () => {
  const { loom, path, write } = await openBeads();
  const [one, two] = [scratchFolder(), scratchFolder()];
  write(issue('a'));
  for (const folder of [one, two]) {
    await loom.owner('project.add', { path: folder });
    expect(await loom.agent('a', folder)('import.beads', { path })).toMatchObject({ created: 1 });
  }
  write(issue('a', { title: 'Unrelated', created_at: '2026-01-01' }));
  expect(await loom.agent('a', one)('import.beads', { path })).toMatchObject({ created: 1, updated: 0 });
});

test('two imports at once create each item once', async () => {
  const { loom, path, write } = await openBeads();
  write(issue('a'));
  const reports = await Promise.all([1, 2].map(() => loom.owner('import.beads', { path })));
  expect(reports.map(({ created }) => created)).toEqual([1, 0]);
});

test.each([0.1, 0.4, 0.6])(
  'an import cut at %f offers nothing too early, and the next completes it',
  async (share) => {
    const { loom, path, write } = await openBeads();
    const chain = Array.from({ length: 400 }, (_, n) =>
      issue(`c-${n}`, { dependencies: [...childOf('epic'), ...(n < 399 ? waitsFor(`c-${n + 1}`) : [])] }),
    );
    write(...chain, issue('epic'));
    let restarted: Promise<void> | undefined;
    loom.dispatcher.events.subscribe((event) => {
      if (event.type === 'progress' && event.done > share * event.total) restarted ??= loom.restart();
    });

    expect((await loom.owner.fails('import.beads', { path })).code).toBe('unreachable');
    await restarted;
    expect((await readyIds(loom.owner)).filter((id) => id !== 'c-399')).toEqual([]);
    await loom.owner('import.beads', { path });
    expect(await readyIds(loom.owner)).toEqual(['c-399']);
    expect(await loom.owner('import.beads', { path })).toMatchObject({ unchanged: 401 });
  },
);
