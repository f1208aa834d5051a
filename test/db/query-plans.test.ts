import { expect, test, vi } from 'vitest';
import { createRule, createWork, done, openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

// One row each, a row for each project, hold, waiting review or live lease, or an index that is read only up to a limit.
const bounded =
  /^SCAN (reviews USING INDEX waiting_reviews|collections|rules_stamp|json_each|wanted|owner|authorship_totals|sqlite_sequence|projects|work_counts|holds|matches|journal$|\(subquery|\w+_search VIRTUAL TABLE INDEX \d+:[M=]|authorship USING INDEX reading_queue|nodes USING (COVERING )?INDEX (confidential|production|(ready|unclosed)_work)|tool_calls USING INDEX open_tool_calls|leases USING INDEX (one_holder|leases_by_expiry))/;

test('no frequent call scans a table that grows with the loom', async () => {
  const loom = await openLoom();
  const path = scratchFolder();
  const a = loom.agent('a', path);
  await loom.owner('project.add', { path });
  await createRule(loom.owner, { always: true });
  await loom.restart();
  const { connection } = loom.store;
  const prepare = vi.spyOn(connection, 'prepare');

  const id = await createWork(a, { paths: ['src/**'] });
  await createWork(a, { links: [{ relation: 'blocked_by', to: id }] });
  for (const caller of [a, loom.agent('outside'), loom.owner]) {
    await caller('work.ready', { cursor: (await caller('work.list', { limit: 1 })).next });
    await caller('work.ready');
    await caller('work.list', { status: 'closed' });
    await caller('work.list', { status: 'pending' });
    await caller('node.search', { query: 'rare word' });
    await caller('stats.authorship');
    await caller('stats.today');
    await caller('review.queue');
  }
  await loom.owner('digest.get');
  await a('work.claim');
  await a('work.log', { id, text: 'Line' }, 'key');
  await a('guard.check', { path: 'src/a.ts', callId: 'one' });
  await a('work.history', { id });
  await a('context.get', { id });
  await a('work.close', { id, ...done });

  // The plan of an insert lists foreign-key scans that run only while a violation is outstanding.
  const statements = prepare.mock.calls.map(([sql]) => sql).filter((sql) => !sql.startsWith('insert'));
  prepare.mockRestore();
  const steps = statements.flatMap((sql) =>
    connection
      .prepare(`explain query plan ${sql}`)
      .all(Array(sql.split('?').length - 1).fill(1))
      .map(({ detail }) => ({ detail, sql })),
  );
  expect(steps.length).toBeGreaterThan(50);
  expect(steps.filter(({ detail }) => detail.startsWith('SCAN') && !bounded.test(detail))).toEqual([]);
  // An index finds these by their session, but a session's calls grow too.
  const ofSession = steps.filter(({ detail }) => detail.includes('tool_calls_of_session'));
  expect(ofSession.filter(({ sql }) => !sql.includes(' limit '))).toEqual([]);
  const queues = steps.filter(({ sql }) =>
    /^select \* from "nodes".*order by "(priority|closed_at)"|"loads" desc/.test(sql),
  );
  expect(queues.filter(({ detail }) => detail.includes('TEMP B-TREE'))).toEqual([]);
});
