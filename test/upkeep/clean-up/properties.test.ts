import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countCharacters, writtenFields } from '#core/loom/authorship/spans.ts';
import { TelarError } from '#shared/errors.ts';
import { causes } from '#shared/findings.ts';
import { canRelate, relations } from '#shared/relations.ts';
import { day } from '#shared/time.ts';
import { openLoom, type TestLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const text = fc.string({
  unit: fc.constantFrom('ship ', 'it', ', ', '🧵', 'Test first. ', '\n', ' rule-1 '),
  maxLength: 5,
});
const move = fc.record({
  verb: fc.constantFrom(
    'create',
    'create',
    'link',
    'link',
    'link',
    'edit',
    'log',
    'review',
    'restore',
    'retire',
    'hold',
    'merge',
  ),
  type: fc.constantFrom('work', 'work', 'rule', 'resource'),
  by: fc.nat(2),
  one: fc.nat(),
  other: fc.nat(),
  text,
});
const history = fc.array(move, { minLength: 25, maxLength: 40 });

const refusalsAllowed = (thrown) => {
  if (!(thrown instanceof TelarError) || thrown.code === 'internal') throw thrown;
};

/** A loom with some history. Moves that the rules refuse are part of it. */
async function loomAfter(moves) {
  const loom = await openLoom();
  const { owner } = loom;
  const path = scratchFolder();
  await owner('project.add', { path });
  const ids = [];
  for (const { verb, type, by, one, other, text: body } of moves) {
    const caller = [owner, loom.agent('a'), loom.agent('b', path)][by];
    if (verb === 'create' || ids.length < 4) {
      const rule = type === 'rule' && { verification: `Look ${other % 2}`, always: one % 3 === 0 };
      ids.push((await caller('node.create', { type, title: `Card ${one % 2}`, body, ...rule })).id);
      continue;
    }
    const [id, to] = [ids[one % ids.length], ids[other % ids.length]];
    const { version } = await owner('node.get', { id });
    const fitting = relations.filter((relation) => canRelate(id.split('-')[0], relation, to.split('-')[0]));
    const calls = {
      link: () => owner('link.add', { from: id, relation: fitting[by % fitting.length] ?? 'uses', to }),
      edit: () => caller('node.update', { id, version, body }),
      log: () => caller('work.log', { id, kind: 'note', text: `${body}.` }),
      review: () => owner('review.mark', { id, version }),
      restore: () => caller('node.restore', { id, version, revision: 1 + (other % version) }),
      retire: () => owner('node.retire', { id }),
      hold: () => caller('work.hold', { id, evidence: 'Seen', needed: 'Help' }),
      merge: () => owner('gc.merge', { keep: id, retire: to }),
    };
    await calls[verb]().catch(refusalsAllowed);
  }
  return { ...loom, ids };
}

function rows({ store }: TestLoom, sql: string) {
  return store.connection.prepare(sql).all();
}

const currentCards = `select id, type, status, project, ready_at, cancelled, card, attribution, reviewed_version, reviewed_line
  from nodes join revisions on revisions.node = id and revisions.version = nodes.version
  join authorship on authorship.node = id order by id`;

async function expectTotalsToBeARecount(loom: TestLoom) {
  const recount = { human: 0, aiReviewed: 0, aiUnreviewed: 0, imported: 0, telar: 0 };
  const add = (kind, read, characters) => {
    recount[kind === 'ai' ? `ai${read ? 'Reviewed' : 'Unreviewed'}` : kind] += characters;
  };
  for (const node of rows(loom, currentCards).filter(({ status }) => status !== 'retired')) {
    const attribution = JSON.parse(node.attribution);
    for (const [field, written] of writtenFields(JSON.parse(node.card))) {
      expect(attribution[field].reduce((sum, [length]) => sum + length, 0)).toBe(countCharacters(written));
      for (const [length, kind, , version] of attribution[field])
        add(kind, version <= node.reviewed_version, length);
    }
    for (const line of rows(loom, `select * from log where work = '${node.id}'`)) {
      add(line.author_kind, line.id <= node.reviewed_line, line.characters);
    }
  }
  const { telar: _nobody, ...shares } = recount;
  expect(await loom.owner('stats.authorship')).toEqual(shares);
  for (const [by, parts] of Object.entries(await loom.owner('authorship.breakdown'))) {
    for (const share of by === 'agents' ? ['aiReviewed', 'aiUnreviewed'] : Object.keys(shares)) {
      expect(
        parts.reduce((sum, part) => sum + part[share], 0),
        `${share} by ${by}`,
      ).toBe(shares[share]);
    }
  }
}

test('the kept totals always equal a recount', async () => {
  const property = fc.asyncProperty(history, async (moves) =>
    expectTotalsToBeARecount(await loomAfter(moves)),
  );
  await fc.assert(property, { numRuns: 15 });
});

test('any fixes, applied and then undone, restore cards, links, holds and authorship', async () => {
  const applied = new Set();
  const property = fc.asyncProperty(history, fc.nat(), async (moves, seed) => {
    const loom = await loomAfter(moves);
    const { owner, ids } = loom;
    const snapshot = async () => ({
      cards: rows(loom, currentCards).map(({ card, attribution: _spans, ...node }) => ({
        ...node,
        ...JSON.parse(card),
      })),
      links: rows(loom, 'select * from links'),
      holds: rows(loom, 'select * from holds order by work'),
      shares: await owner('stats.authorship'),
    });
    loom.clock.advance(100 * day);
    await owner('gc.start');
    const before = await snapshot();

    const done = [];
    for (const [index, { id, cause }] of (await owner('gc.findings', { limit: 500 })).items.entries()) {
      const { fixes } = causes[cause];
      const fix = fixes[(seed + index) % fixes.length];
      done.push(
        ...(await owner('gc.apply', { ids: [id], fix, text: 'Filled', swap: seed % 2 === 0 })).findings,
      );
    }
    for (const [index, keep] of ids.entries()) {
      const retire = ids[(seed + index) % ids.length];
      await owner('gc.merge', { keep, retire }).then((merge) => done.push(merge), refusalsAllowed);
    }
    await expectTotalsToBeARecount(loom);
    for (const { id, fix } of done.filter(({ state }) => state === 'applied').reverse()) {
      applied.add(fix);
      await owner('gc.undo', { id });
    }
    expect(await snapshot()).toEqual(before);
    await expectTotalsToBeARecount(loom);
  });
  await fc.assert(property, { numRuns: 15 });
  expect([...applied]).toEqual(expect.arrayContaining(['merge', 'cancel', 'retire', 'fill', 'review']));
});
