import { expect, test } from 'vitest';
import { createRule, createWork, done, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

test('an agent claims, logs, gets approval and closes, and the dependant frees itself', async () => {
  const { owner, agent } = await openLoom();
  const folder = scratchRepository();
  const a = agent('a', folder);
  const { resource } = await a('project.add', { path: folder });
  await createRule(owner, { title: 'Never deploy on Friday', always: true });
  const first = await createWork(owner, {
    title: 'Endpoint',
    body: 'Add refunds.',
    criteria: ['Tests pass'],
  });
  const second = await createWork(owner, { title: 'Button', links: [{ relation: 'blocked_by', to: first }] });

  const { work, context } = await a('work.claim');
  expect(work).toMatchObject({ id: first, status: 'open', lease: { session: 'a', generation: 1 } });
  expect(context.text).toContain('Never deploy on Friday');

  await a('work.log', { id: first, text: 'Wrote the handler' });
  const actions = [{ command: 'make deploy', why: 'Ships it' }];
  const { id } = await a('approval.request', {
    work: first,
    destination: resource,
    summary: 'Deploy',
    actions,
  });
  const answer = a('approval.wait', { id });
  await owner('approval.decide', { id, decision: 'approve' });
  expect(await answer).toMatchObject({ status: 'approved' });

  expect(await a('work.close', { id: first, ...done, met: [1] })).toMatchObject({ unblocked: [second] });
  expect(idsOf(await a('work.ready'))).toEqual([second]);
  expect(idsOf(await a('node.search', { query: 'handler endpo' }))).toEqual([first]);
  expect((await a('stats.authorship')).aiUnreviewed).toBe('Wrote the handlerDoneLook'.length);
  expect(await a('audit.verify')).toMatchObject({ ok: true });
});
