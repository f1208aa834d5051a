import { once } from 'node:events';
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

test('JSON strings are read, a question can be waited for, and the server ends with its input', async () => {
  const { machine, project, host } = await guardedProject();
  const { client, call } = await host.mcp({ CLAUDE_CODE_SESSION_ID: 's1' });
  const { work } = await call('work_start', { title: '["a title"]', criteria: '["Works"]', priority: '1' });
  expect(work).toMatchObject({ title: '["a title"]', criteria: ['Works'], priority: 1 });
  const { id } = await call('question_ask', { work: work.id, question: 'Which?', ground: 'direction' });
  const { tools } = await client.listTools();
  for (const name of ['question_wait', 'approval_wait'])
    expect(tools.find((tool) => tool.name === name)?.inputSchema.properties.timeoutSeconds.maximum).toBe(50);

  // A wait that is cancelled takes nothing with it.
  const cancelling = new AbortController();
  const wait = { name: 'question_wait', arguments: { id, timeoutSeconds: 50 } };
  const cancelled = client.callTool(wait, { signal: cancelling.signal }).catch(() => 'cancelled');
  await call('work_ready', {});
  cancelling.abort();
  expect(await cancelled).toBe('cancelled');
  await call('work_ready', {});
  await machine.asOwner(['work', 'log', work.id, 'Mind the tax', '--kind', 'note']);
  await machine.asOwner(['question', 'answer', id, 'The first']);
  expect(await call('question_wait', { id })).toMatchObject({
    answer: 'The first',
    notices: [{ text: 'Mind the tax' }],
  });

  const again = await call('question_ask', { work: work.id, question: 'And?', ground: 'direction' });
  const server = machine.start(['mcp'], { cwd: project });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test', version: '1' };
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
  });
  await once(server.stdout, 'data');
  send({ id: 2, method: 'tools/call', params: { ...wait, arguments: { ...wait.arguments, id: again.id } } });
  send({ id: 3, method: 'tools/call', params: { name: 'work_ready', arguments: {} } });
  await once(server.stdout, 'data');
  server.stdin.end();
  await expect.poll(() => server.exitCode).toBe(0);
});
