import { expect, test } from 'vitest';
import { createWork, openLoom } from '#test/support/loom.ts';

test('writes and refusals are recorded with who answers for them, and without their text', async () => {
  const { owner, agent, store } = await openLoom();
  const id = await createWork(agent(), { title: 'Private words' });
  await agent()('node.get', { id });
  await agent().fails('review.mark', { id, version: 1 });
  expect((await owner('audit.list', { limit: 2 })).items).toMatchObject([
    { operation: 'review.mark', outcome: 'forbidden', session: 'a', person: 'person-1', ids: [id] },
    { operation: 'node.create', outcome: 'done', actor: 'agent', ids: [id] },
  ]);
  expect(JSON.stringify(store.connection.prepare('select * from journal').all())).not.toContain('Private');
});

test.each([
  ["update journal set session = 'other' where seq = 3", 3],
  ['delete from journal where seq = 2', 2],
  ['delete from journal where seq = 4', 4],
])('"%s" is found', async (tampering, brokenAt) => {
  const { agent, store } = await openLoom();
  for (let n = 0; n < 3; n++) await createWork(agent());
  expect(await agent()('audit.verify')).toEqual({ ok: true, entries: 4 });
  store.connection.exec(tampering);
  expect(await agent()('audit.verify')).toMatchObject({ ok: false, brokenAt });
  await createWork(agent());
  expect(await agent()('audit.verify')).toMatchObject({ ok: false, brokenAt });
});
