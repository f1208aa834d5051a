import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contractOf } from '#core/kernel/dispatch/admit.ts';
import { fates, tablesThatAre } from '#core/upkeep/exports/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { canRelate, relations } from '#shared/relations.ts';
import { day } from '#shared/time.ts';
import { done, openLoom, pin, type TestLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const rowsOf = ({ store }: TestLoom, select: string) => store.connection.prepare(select).all();

test('every table is either exported or named as left out', async () => {
  const loom = await openLoom();
  const tables = rowsOf(
    loom,
    `select name from pragma_table_list where type = 'table' and name not like 'sqlite%schema'`,
  );
  expect(tables.map(({ name }) => name).filter((name) => !(name in fates))).toEqual([]);
});

const text = fc.string({
  unit: fc.constantFrom('ship ', 'it', '"', '🧵', '\n', '\u2028', ' rule-1 '),
  minLength: 1,
  maxLength: 5,
});
const example = (operation) => contractOf(operation).example;

/** Each is tried with whatever ids the loom has. Those that the rules refuse are part of its history. */
const moves = {
  create: ({ anyone, words, pick }) =>
    anyone('node.create', {
      type: pick(['work', 'work', 'resource', 'procedure']),
      title: 'A card',
      body: words,
    }),
  rule: ({ anyone, words }) =>
    anyone('node.create', { type: 'rule', title: 'A rule', body: words, verification: 'Look', always: true }),
  plan: ({ agent }) =>
    agent('work.plan', { title: 'A plan', children: [{ title: 'One' }, { title: 'Two', after: [1] }] }),
  link({ owner, any, pick }) {
    const [from, to] = [any('nodes').id, any('nodes').id];
    const fitting = relations.filter((relation) => canRelate(from.split('-')[0], relation, to.split('-')[0]));
    return owner('link.add', { from, to, relation: pick(fitting) });
  },
  edit({ anyone, any, words }) {
    const { id, version } = any('nodes');
    return anyone('node.update', { id, version, body: words });
  },
  review({ owner, any }) {
    const { id, version } = any('nodes');
    return owner('review.mark', { id, version });
  },
  retire: ({ anyone, any }) => anyone('node.retire', { id: any('nodes').id }),
  merge: ({ owner, work }) => owner('gc.merge', { keep: work(), retire: work() }),
  claim: ({ agent }) => agent('work.claim'),
  log: ({ anyone, held, words }) => anyone('work.log', { id: held, kind: 'note', text: `${words}.` }),
  close: ({ agent, held, words }) => agent('work.close', { id: held, ...done, learned: `${words}.` }),
  hold: ({ anyone, work }) => anyone('work.hold', { id: work(), evidence: 'Seen', needed: 'Help' }),
  cancel: ({ owner, work }) => owner('work.cancel', { id: work(), reason: 'Not needed' }),
  ask: ({ agent, held }) => agent('question.ask', { ...example('question.ask'), work: held }),
  answer: ({ owner, any, words }) =>
    owner('question.answer', { id: any('questions').id, answer: `${words}.` }),
  async request({ agent, held, path }) {
    await agent('link.add', { from: held, relation: 'uses', to: 'resource-2' });
    const actions = [{ command: 'ssh shop.test reboot', why: 'Stuck', cwd: path }];
    return agent('approval.request', { work: held, destination: 'resource-2', summary: 'Reboot', actions });
  },
  decide: ({ owner, any, pick }) =>
    owner('approval.decide', { id: any('batches').id, decision: pick(['approve', 'always', 'reject']) }),
  check: ({ agent, path, pick }) =>
    agent('guard.check', pick([{ command: 'ssh shop.test reboot', cwd: path }, { paths: [`${path}/a.ts`] }])),
  async step({ agent, words }) {
    const { run } = await agent('command.begin', { argv: ['make'], step: `step ${words.length}` });
    return agent('command.end', { run, exitCode: 0 });
  },
  delegate: ({ agent }) => agent('session.delegate', { name: 'helper' }),
  usage: ({ agent }) => agent('usage.report', example('usage.report')),
  budget: ({ owner }) => owner('budget.set', example('budget.set')),
  policy: ({ owner }) => owner('policy.set', { project: 'project-1', guard: 'assist' }),
  level: ({ owner }) => owner('agent.level', example('agent.level')),
  evaluate: ({ owner, work }) => owner('agent.evaluate', { verdict: 'good', work: work() }),
  report: ({ owner, words }) => owner('report.save', { name: `report-${words.length}`, type: 'work' }),
  secret: ({ owner }) =>
    owner('vault.open', { pin }).then(() => owner('secret.put', { name: 'TOKEN', value: 'zq7-very-secret' })),
  wait: async ({ clock }) => clock.advance(day / 2),
};

const move = fc.record({
  verb: fc.constantFrom(...Object.keys(moves), 'claim', 'link', 'create'),
  words: text,
  dice: fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
});

async function loomAfter(history) {
  const loom = await openLoom();
  const { owner, clock } = loom;
  const path = scratchFolder();
  await owner('project.add', { path });
  await owner('node.create', {
    type: 'resource',
    title: 'Shop',
    environment: 'production',
    hosts: ['shop.test'],
  });
  for (const session of ['a', 'b']) await loom.agent(session, path)('work.start', { title: 'First' });
  for (const { verb, words, dice } of history) {
    const rolls = dice.values();
    const pick = (options) => options[rolls.next().value % options.length];
    const session = pick(['a', 'b']);
    const agent = loom.agent(session, path);
    const any = (from) => pick(rowsOf(loom, `select * from ${from}`)) ?? {};
    const work = () => any(`nodes where type = 'work'`).id;
    const held = any(`leases where state = 'live' and session = '${session}'`).work;
    const anyone = pick([owner, agent]);
    await moves[verb]({ owner, agent, anyone, clock, path, words, pick, any, work, held }).catch((thrown) => {
      if (!(thrown instanceof TelarError) || thrown.code === 'internal') throw thrown;
    });
  }
  // A claim belongs to a session of this machine, and is the one part of a card's state that an export gives up.
  for (const { work, session } of rowsOf(loom, `select * from leases where state in ('live', 'expired')`))
    await loom
      .agent(session, path)('work.release', { id: work, reason: 'Done for today' })
      .catch(() => {});
  return loom;
}

/** Besides the private tables, these are all that may differ after an import. */
const mayDiffer = {
  // Nothing that is imported approves anything.
  actions: ['signature'],
  grants: ['signature'],
  batches: ['expires_at'],
  // Nor does it sign anybody in.
  sessions: ['token_hash', 'ended_at'],
  leases: ['state', 'ended_at'],
};
/** The new loom adds rows of its own to these. */
const grow = ['journal', 'settings', 'authorship_days'];
/** A tally that has gone back to nothing is the same as none. */
const nonZero = {
  work_counts: 'count',
  line_totals: 'human or ai_reviewed or ai_unreviewed or unknown',
  session_authorship: 'ai_reviewed or ai_unreviewed',
  session_totals: 'ai_reviewed or ai_unreviewed',
  authorship_totals: 'human or ai_reviewed or ai_unreviewed or imported',
};

function contentOf(loom: TestLoom, table: string) {
  const select = table.endsWith('_search')
    ? `select rowid from ${table} where ${table} match 'ship OR it OR card'`
    : `select * from ${table} where ${nonZero[table] ?? 'true'}`;
  const rows = rowsOf(loom, select);
  for (const row of rows) for (const column of mayDiffer[table] ?? []) delete row[column];
  return rows.map((row) => JSON.stringify(row)).sort();
}

test('whatever was done in a loom, its export imports as the same tables', async () => {
  const tables = [...Object.keys(fates), 'answer_search'].filter(
    (table) => !['sqlite_sequence', 'rules_stamp', ...tablesThatAre('private')].includes(table),
  );
  const exercised = new Set<string>();
  await fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 70, maxLength: 90 }), async (history) => {
      const [loom, fresh] = [await loomAfter(history), await openLoom()];
      const before = new Map(tables.map((table) => [table, contentOf(loom, table)]));
      const { path } = await loom.owner('export.create', { path: scratchFolder() });
      expect((await fresh.owner('import.telar', { path })).warnings).toEqual([]);

      for (const [table, rows] of before) {
        const imported = contentOf(fresh, table);
        const compared = grow.includes(table) ? imported.filter((row) => rows.includes(row)) : imported;
        expect(compared, table).toEqual(rows);
        if (rows.length > 0) exercised.add(table);
      }
      expect(
        rowsOf(fresh, 'select signature from actions union select signature from grants').filter(
          ({ signature }) => signature,
        ),
      ).toEqual([]);
      expect(await fresh.owner('audit.verify')).toMatchObject({ ok: true });
    }),
    { numRuns: 6, endOnFailure: true },
  );
  expect([...exercised]).toEqual(
    expect.arrayContaining(['questions', 'proposals', 'runs', 'actions', 'findings', 'lessons']),
  );
});
