import { expect, test } from 'vitest';
import { contracts } from '#shared/operations/index.ts';
import { openShop } from '#test/guard/shop.ts';
import { createWork, done, openLoom, pin } from '#test/support/loom.ts';

async function asWindow(loom) {
  const { token: bearer } = await loom.window('owner.login', { pin });
  return (operation: string, input = {}) =>
    loom.dispatcher.dispatch({ operation, input, credential: { via: 'window', bearer } });
}

const takeRefreshed = ({ refreshed }) => refreshed.splice(0);

test('a log line makes the log stale, and neither the vault nor the approvals', async () => {
  const loom = await openLoom();
  const read = await asWindow(loom);
  const { work } = await loom.agent()('work.start', { title: 'Refunds' });
  takeRefreshed(loom);
  await loom.agent()('work.log', { id: work.id, text: 'Added the endpoint' });
  const changed = takeRefreshed(loom);
  const isStale = async (operation, input?) =>
    (await read(operation, input)).topics.some((topic) => changed.includes(topic));
  expect(await isStale('work.history', { id: work.id })).toBe(true);
  for (const operation of ['secret.list', 'approval.list', 'work.list', 'project.list'])
    expect(await isStale(operation), operation).toBe(false);
});

test('whenever a write changes what a read gives, it names one of the topics of that read', async () => {
  const { loom, agent, ask, startOnProduction } = await openShop();
  const { owner } = loom;
  const read = await asWindow(loom);
  // What these give depends on the clock: `code.trend` answers after a second, however far its count has got.
  const isTimed = (name: string) => name.endsWith('.wait') || name === 'code.trend';
  const reads = [...contracts].filter(
    ([name, { effect, callers }]) => effect === 'read' && callers.includes('owner') && !isTimed(name),
  );
  const readAll = () =>
    Promise.all(
      reads.map(([name, { example, input }]) => read(name, input.safeParse({}).success ? {} : example)),
    );
  let approve;
  const writes = [
    async () => ({ approve } = await startOnProduction()),
    () => ask('touch api/a.ts'),
    () => ask('ssh db.shop.test'),
    () => approve(['ssh db.shop.test'], { always: true }),
    () => agent('question.ask', { work: 'work-1', question: 'Which?', ground: 'direction' }),
    () => agent('usage.report', { tokens: 5 }),
    () => agent('work.close', { id: 'work-1', ...done }),
    () => createWork(owner),
    () => owner('node.retire', { id: 'procedure-1' }),
    () => owner('secret.put', { name: 'KEY', value: 'a-long-secret-value' }),
    () => owner('vault.lock'),
    () => owner('vault.open', { pin }),
    () => owner('backup.create'),
    () => owner('agent.pause'),
  ];
  await owner('vault.open', { pin });
  for (const write of writes) {
    // Read afresh, since a read of a diff adds to the store whose size another reports.
    const before = await readAll();
    takeRefreshed(loom);
    await write();
    const changed = takeRefreshed(loom);
    const after = await readAll();
    const missed = reads.filter(
      (_, at) =>
        before[at].ok &&
        JSON.stringify(before[at].reply) !== JSON.stringify(after[at].reply) &&
        !before[at].topics.some((topic) => changed.includes(topic)),
    );
    expect(
      missed.map(([name]) => name),
      String(write),
    ).toEqual([]);
  }
});
