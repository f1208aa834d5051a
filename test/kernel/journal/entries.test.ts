import { expect, test } from 'vitest';
import { day, minute } from '#shared/time.ts';
import { createRule, createWork, done, openLoom } from '#test/support/loom.ts';

test('entries are filtered by actor, session, work, operation, outcome and date', async () => {
  const { owner, agent, clock } = await openLoom();
  const id = await createWork(owner);
  clock.advance(day);
  const since = new Date(clock.now()).toISOString();
  await agent('ana')('work.claim', { id });
  await agent('ana').fails('node.create', { type: 'rule', title: 'A wish' });
  await agent('ana')('work.close', { id, ...done });
  clock.advance(minute);
  await createWork(agent('ana'));
  await createRule(agent('bo'));
  const operations = async (filter) =>
    (await owner('audit.list', filter)).items.map(({ operation }) => operation);

  expect(await operations({ actor: 'owner' })).toEqual(['node.create']);
  expect(await operations({ session: 'b' })).toEqual(['node.create']);
  expect(await operations({ operation: 'work' })).toEqual(['work.close', 'work.claim']);
  expect(await operations({ operation: '%' })).toEqual([]);
  expect(await operations({ before: since })).toEqual(['node.create', 'owner.init']);
  expect(await operations({ work: id, since })).toEqual(['work.close', 'node.create', 'work.claim']);
  expect((await owner('audit.list', { work: id, refused: true })).items).toMatchObject([
    { outcome: 'invalid' },
  ]);

  const first = await owner('audit.list', { session: 'ana', limit: 3 });
  expect(await operations({ session: 'ana', cursor: first.next })).toEqual(['work.claim']);
});

test('what an agent had read before a write is rebuilt as it then stood', async () => {
  const { owner, agent, clock } = await openLoom();
  const rule = await createRule(owner, { title: 'Old wording', always: true });
  const id = await createWork(owner);
  const readBefore = async (write) => {
    clock.advance(minute);
    await write();
    return (await owner('audit.list', { limit: 1 })).items[0].seq;
  };
  const log = () => agent()('work.log', { id, text: 'Went on' });

  const claim = await readBefore(() => agent()('work.claim', { id }));
  const fresh = await readBefore(log);
  await owner('node.update', { id: rule, version: 1, title: 'New wording' });
  const stale = await readBefore(log);
  await agent()('session.prime', { compacted: true });
  const forgetful = await readBefore(log);
  await agent()('context.get', { id });
  const renewed = await readBefore(log);

  const ruleAt = async (seq) => (await owner('audit.get', { seq })).read.find((node) => node.id === rule);
  expect(await ruleAt(claim)).toBeUndefined();
  expect(await ruleAt(fresh)).toMatchObject({ title: 'Old wording', outdated: false, compacted: false });
  expect(await ruleAt(stale)).toMatchObject({ version: 1, outdated: true, compacted: false });
  expect(await ruleAt(forgetful)).toMatchObject({ version: 1, compacted: true });
  expect(await ruleAt(renewed)).toMatchObject({ title: 'New wording', outdated: false, compacted: false });
});

test('a damaged entry can still be looked at, and a removed one is named as removed', async () => {
  const { owner, store } = await openLoom();
  await createWork(owner);
  await createWork(owner);
  store.connection.exec(
    "update journal set ids = 'not json' where seq = 3; delete from journal where seq = 2",
  );
  expect(await owner('audit.get', { seq: 3 })).toMatchObject({ ids: ['not json'] });
  expect((await owner.fails('audit.get', { seq: 2 })).message).toContain('was removed');
});
