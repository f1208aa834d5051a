import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connected } from './connected.ts';
import { usagePerReply } from './model.ts';

const tokensPerReply = usagePerReply.input + usagePerReply.cached + usagePerReply.output;

async function claudeWithCosts() {
  const { machine, host, project, owner } = await connected('claude');
  await owner('policy', 'set', '--guard', 'assist');
  return {
    machine,
    host,
    spent: async () => (await owner('budget', 'list')).items[0].spent,
    /** Two replies. The sum that Claude Code gives holds that of the session which it resumes or forks. */
    async change(...flags: string[]) {
      const script = [host.write(join(project, randomUUID()), 'a'), 'Done.'];
      const { session_id, total_cost_usd } = JSON.parse((await host.ask('Write', script, { flags })).stdout);
      return { id: session_id, usd: total_cost_usd };
    },
  };
}

test('a session of Claude Code that is resumed, forked, or compacted and forked, counts nothing twice', async () => {
  const { host, spent, change } = await claudeWithCosts();
  const { id } = await change();
  const resumed = await change('--resume', id);
  expect(await spent()).toMatchObject({ tokens: 4 * tokensPerReply, usd: expect.closeTo(resumed.usd, 8) });

  // With a cheaper model, an even share of the sum would charge the fork for its parent.
  const fork = await change('--resume', id, '--fork-session', '--model', 'haiku');
  expect(await spent()).toMatchObject({ tokens: 6 * tokensPerReply, usd: expect.closeTo(fork.usd, 8) });

  const compacted = JSON.parse((await host.ask('/compact', [], { flags: ['--resume', id] })).stdout);
  const before = await spent();
  expect(before.usd).toBeCloseTo(compacted.total_cost_usd + fork.usd - resumed.usd, 8);
  const sequel = await change('--resume', id, '--fork-session');
  expect(await spent()).toMatchObject({
    tokens: before.tokens + 2 * tokensPerReply,
    usd: expect.closeTo(before.usd + sequel.usd - compacted.total_cost_usd, 8),
  });
});

test('the tokens that the first release counted are not counted again by a fork or a resume', async () => {
  const { machine, spent, change } = await claudeWithCosts();
  const { id } = await change('--settings', '{"disableAllHooks":true}');
  // The call that its hook made at a stop.
  const report = { tokens: 2 * tokensPerReply, source: `${id}.jsonl` };
  await machine.json(['call', 'usage.report', JSON.stringify(report)], { session: id });

  await change('--resume', id, '--fork-session');
  expect((await spent()).tokens).toBe(4 * tokensPerReply);
  await change('--resume', id);
  expect((await spent()).tokens).toBe(6 * tokensPerReply);
  expect((await machine.json(['usage', 'get', 'work-2'])).tokens).toBe(2 * tokensPerReply);
});
