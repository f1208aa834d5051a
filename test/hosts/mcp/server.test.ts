import { estimateTokenCount } from 'tokenx';
import { expect, test } from 'vitest';
import { contracts } from '#shared/operations/index.ts';
import { guardedProject, hostIn } from '#test/support/host.ts';

test("the tool list is small and annotated, and holds nothing of the owner's and no secret", async () => {
  const { client } = await (await guardedProject()).host.mcp();
  const { tools } = await client.listTools();
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(12_000);
  expect(tools.map(({ name }) => name)).toContain('work_claim');
  for (const { name, annotations } of tools) {
    const contract = contracts.get(name.replace('_', '.'));
    expect([contract?.callers.includes('agent'), contract?.sensitive], name).toEqual([true, undefined]);
    expect(annotations).toMatchObject({
      destructiveHint: false,
      openWorldHint: false,
      readOnlyHint: expect.any(Boolean),
    });
  }

  const failed = await client.callTool({ name: 'work_log', arguments: { id: 'work-1' } });
  expect(failed).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('text: is required') }],
  });
  await expect(client.callTool({ name: 'approval_decide', arguments: {} })).rejects.toMatchObject({
    code: -32602,
  });
});

test('a server with a stale session id, or none, acts for the session whose hook passed the call', async () => {
  const { machine, project, host } = await guardedProject();
  const stale = await host.mcp({ CLAUDE_CODE_SESSION_ID: 'before-clear' });
  const nameless = await hostIn(machine, project, { session: 's2' }).mcp();
  expect((await stale.call('work_start', { title: 'Same' })).lease.session).toBe('s1');
  expect((await nameless.call('work_start', { title: 'Same' })).lease.session).toBe('s2');
  expect((await host.edit('app.ts')).code).toBe(0);

  const unhooked = await nameless.client.callTool({
    name: 'work_start',
    arguments: { title: 'T' },
    _meta: { threadId: 'thread' },
  });
  expect(unhooked.structuredContent.lease.session).toBe('thread');
});

test('no reply outgrows the host, and each says how to get the rest', async () => {
  const { machine, host } = await guardedProject();
  const body = Array.from({ length: 20_000 }, (_, n) => `word${n} `).join('');
  const children = Array.from({ length: 499 }, (_, n) => ({
    title: `Item ${n} ${'of a long list '.repeat(5)}`,
  }));
  await machine.post('work.plan', { title: 'Epic', children });
  const { id } = (await machine.post('node.create', { type: 'work', title: 'Huge', body })).body;
  const { client } = await host.mcp();
  const call = async (name, input) => {
    const result = await client.callTool({ name, arguments: input });
    expect(estimateTokenCount(JSON.stringify(result))).toBeLessThan(25_000);
    return result.structuredContent;
  };

  const listed: string[] = [];
  let cursor;
  do {
    const page = await call('work_ready', { limit: 500, cursor });
    listed.push(...page.items.map((item) => item.id));
    cursor = page.next;
  } while (cursor);
  expect(new Set(listed).size).toBe(500);

  let read = '';
  for (let bodyFrom = 0; !Number.isNaN(bodyFrom);) {
    const node = await call('node_get', { id, bodyFrom });
    read += node.body.replace(/…$/, '');
    bodyFrom = Number(/bodyFrom (\d+)/.exec(node.cut)?.[1]);
  }
  expect(read).toBe(body);

  const claimed = await call('work_claim', { id, maxTokens: 100_000 });
  expect(claimed).toMatchObject({
    work: { id },
    context: { text: expect.stringContaining('## Left out') },
    cut: expect.stringContaining('node_get'),
  });
  expect((await call('node_get', { id: 'work-1' })).cut).toBeDefined();
});
