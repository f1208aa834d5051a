import { expect, test } from 'vitest';
import { createRule, createWork, done, idsOf, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const marker = 'zanzibar';

/** The clerk has clearance, and holds public work. The outsider has none. */
async function office() {
  const { owner, agent } = await openLoom();
  const path = scratchFolder({
    'telar.json': JSON.stringify({ profiles: { finance: { clearance: true } } }),
  });
  await owner('project.add', { path });
  const { id: bank } = await owner('node.create', {
    type: 'resource',
    title: `Bank of ${marker}`,
    environment: 'production',
    confidential: true,
  });
  const clerk = agent('clerk', path);
  const { work } = await clerk('work.claim', { id: await createWork(owner), profile: 'finance' });
  return { owner, clerk, outsider: agent('outsider', path), bank, work: work.id };
}

test('an agent cannot hide an active rule, neither by asking nor by writing on it what is confidential', async () => {
  const { owner, clerk, outsider, bank } = await office();
  const id = await createRule(owner, { always: true, title: 'Never skip the tests' });
  const waits = { proposal: { status: 'pending', reasons: [{ code: 'changes_rule', node: id }] } };
  expect(await outsider('node.update', { id, version: 1, confidential: true })).toMatchObject(waits);
  await clerk('node.get', { id: bank });
  expect(await clerk('node.update', { id, version: 1, why: marker })).toMatchObject(waits);
  const { context } = await outsider('work.start', { title: 'Ship' });
  expect(context.text).toContain('Never skip the tests');

  await owner('proposal.accept', { id: 'proposal-2' });
  expect(await outsider.fails('node.get', { id })).toMatchObject({ code: 'not_found' });
});

test("a proposal about a confidential card, and the owner's answer, reach only its author", async () => {
  const { owner, clerk, outsider, bank, work } = await office();
  await clerk('node.update', { id: bank, version: 1, safe: [`ssh ${marker}`] });
  const id = 'proposal-1';
  expect(await outsider('proposal.wait', { id, timeoutSeconds: 0 })).toEqual({
    id,
    status: 'pending',
    reasons: [],
    message: expect.not.stringContaining(bank),
  });
  await owner('proposal.reject', { id, comment: `Not on ${marker}` });
  const heard = [await outsider('proposal.wait', { id }), await outsider('work.history', { id: work })];
  expect(JSON.stringify(heard)).not.toMatch(new RegExp(`${marker}|${bank}`));
  expect(await clerk('proposal.wait', { id })).toMatchObject({ comment: `Not on ${marker}` });
});

test('a lesson learned after reading a confidential card reaches only briefings with clearance', async () => {
  const { owner, clerk, outsider, bank, work } = await office();
  await clerk('node.get', { id: bank });
  await clerk('work.close', { id: work, ...done, learned: `Ask ${marker} first` });
  expect((await outsider('work.claim', { id: await createWork(owner) })).context.text).not.toContain(marker);
  expect((await clerk('work.claim', { id: await createWork(owner) })).context.text).toContain(marker);
});

test('reports and their CSV leave out confidential cards, and a report about one does not exist', async () => {
  const { owner, clerk, outsider, bank } = await office();
  const links = [{ relation: 'operates' as const, to: bank }];
  await owner('node.create', { type: 'person', title: 'Treasurer', links });
  const name = `${marker} staff`;
  await owner('report.save', { name, related: 'operates', node: bank });

  const resources = { type: 'resource' } as const;
  expect(idsOf(await outsider('report.run', resources))).toEqual(['resource-1']);
  expect(await outsider('report.export', resources)).toEqual({
    rows: 1,
    csv: expect.not.stringContaining(marker),
  });
  expect(JSON.stringify(await outsider('report.list'))).not.toContain(marker);
  for (const operation of ['report.run', 'report.export'] as const) {
    expect(await outsider.fails(operation, { name })).toMatchObject({ code: 'not_found' });
    expect(await outsider.fails(operation, { name: 'operators', node: bank })).toMatchObject({
      code: 'not_found',
    });
  }

  expect((await clerk('report.export', resources)).csv).toContain(marker);
  expect(await clerk('node.create', { type: 'work', title: 'After the export' })).toMatchObject({
    confidential: true,
  });
});
