import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapters } from '#core/hosts/adapters/index.ts';
import { day, iso } from '#shared/time.ts';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

const reply = (id, fields = {}) => ({
  id,
  model: 'new',
  input: 1e6,
  cacheRead: 2e6,
  cacheWrite: 0,
  output: 1e5,
  ...fields,
});

test("each reply counts once, an unknown cost is not 0, and the host's figure replaces an estimate", async () => {
  const { owner, agent, clock } = await openLoom();
  const [a, fork] = [agent('a'), agent('fork')];
  await a('work.start', { title: 'Work' });
  const cost = () => owner('usage.get', { work: 'work-1' });
  expect(await cost()).toEqual({});

  for (const session of [a, a, fork]) await session('usage.record', { replies: [reply('one')] });
  expect(await cost()).toEqual({ tokens: 3.1e6 });
  await owner('price.set', { model: 'new', input: 2, cacheRead: 0.5, output: 10 });
  await a('usage.record', { replies: [reply('one')] });
  expect(await cost()).toEqual({ tokens: 3.1e6, usd: 4, estimated: true });
  await a('usage.record', { replies: [reply('one', { usd: 5 }), reply('one'), reply('one', { usd: 0 })] });
  expect(await cost()).toEqual({ tokens: 3.1e6, usd: 5, estimated: false });

  await a('usage.record', { replies: [reply('earlier', { at: iso(clock.now() - 2 * day) })] });
  expect((await owner('budget.list')).items[0]).toMatchObject({
    period: 'day',
    spent: { tokens: 3.1e6, usd: 5 },
  });
});

test("Codex's running totals become replies, and a fork adds only its own", async () => {
  const usage = (turns) => ({
    input_tokens: 100 * turns,
    cached_input_tokens: 40 * turns,
    output_tokens: 10 * turns,
  });
  const count = (turns) => ({
    type: 'event_msg',
    payload: { type: 'token_count', info: { total_token_usage: usage(turns), last_token_usage: usage(1) } },
  });
  const rollout = (payload, ...totals) =>
    [{ type: 'session_meta', payload }, ...totals.map(count)]
      .map((line) => JSON.stringify(line))
      .join('\r\n');
  const folder = scratchFolder({
    parent: rollout({ id: 'p' }, 1, 1, 2),
    replayed: rollout({ id: 'r', forked_from_id: 'p' }, 1, 2, 3),
    inherited: rollout({ id: 'i', forked_from_id: 'q' }, 7),
  });
  const files = ['parent', 'replayed', 'inherited'].map((name) => ({ transcript_path: join(folder, name) }));
  const replies = (await Promise.all(files.map((event) => adapters.codex.usage(event)))).flat();
  expect([...new Map(replies.map((each) => [each.id, each])).values()]).toMatchObject(
    Array.from({ length: 4 }, () => ({ input: 60, cacheRead: 40, output: 10 })),
  );
});
