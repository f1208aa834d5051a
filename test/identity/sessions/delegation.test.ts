import * as fc from 'fast-check';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capabilityOf } from '#core/identity/sessions/capability.ts';
import { findSession } from '#core/identity/sessions/sessions.ts';
import { minute } from '#shared/time.ts';
import { guardedProject } from '#test/support/host.ts';
import { createWork, openLoom } from '#test/support/loom.ts';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';

test('no chain of delegations widens paths, secrets, clearance or time', async () => {
  const loom = await openLoom();
  const profiles = { api: { paths: ['api/**'] }, trusted: { clearance: true }, plain: {} };
  const path = scratchFolder({ 'telar.json': JSON.stringify({ profiles }) });
  const { id: project } = await loom.owner('project.add', { path });
  const files = ['api/a.ts', 'api/v2/b.md', 'web/c.ts', 'd.md'];
  const terms = fc.record(
    {
      profile: fc.constantFrom(...Object.keys(profiles)),
      paths: fc.subarray(['**', 'api/**', 'api/v2', 'web/**', '**/*.ts']),
      secrets: fc.subarray(['A', 'B', 'C']),
      ttlSeconds: fc.integer({ min: 1, max: 1000 }),
    },
    { requiredKeys: [] },
  );

  async function powersOf(caller, name) {
    const session = findSession(loom.store, name);
    const { secrets = ['A', 'B', 'C'], cleared } = capabilityOf(
      { db: loom.store, place: { project } },
      session,
    );
    const verdicts = await Promise.all(files.map((file) => caller('guard.check', { path: file })));
    const writable = files.filter(
      (_, index) => !verdicts[index].reasons.some(({ code }) => code === 'outside_authority'),
    );
    return {
      rights: [...writable, ...secrets, ...(cleared ? ['cleared'] : [])],
      end: session.expires_at ?? Infinity,
    };
  }

  let roots = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(profiles)),
      fc.array(terms, { minLength: 1, maxLength: 5 }),
      async (profile, chain) => {
        const root = `root-${roots++}`;
        let parent = loom.agent(root, path);
        await parent('work.start', { title: 'T', profile });
        let above = await powersOf(parent, root);
        for (const asked of chain) {
          const { token, session } = await parent('session.delegate', { name: 'd', ...asked });
          parent = loom.bearing(token, path);
          const powers = await powersOf(parent, session);
          expect(powers.rights.filter((right) => !above.rights.includes(right))).toEqual([]);
          expect(powers.end).toBeLessThanOrEqual(above.end);
          above = powers;
        }
      },
    ),
    { numRuns: 40 },
  );
});

test('a delegate holds its own claim within its paths, and is known only by its token', async () => {
  const { owner, agent, bearing, store } = await openLoom();
  const path = scratchFolder();
  await owner('project.add', { path });
  const lead = agent('lead', path);
  await lead('work.start', { title: 'Lead' });
  const { token, session } = await lead('session.delegate', { name: 'api', paths: ['api/**'] }, 'key');
  const api = bearing(token, path);
  await api('work.start', { title: 'API' });

  const allowed = async (caller, command) => (await caller('guard.check', { command })).allow;
  const commands = ['touch api/a', 'rm -r api/old', 'touch web/a', 'git stash', 'cp api/a "$OUT"'];
  expect(await Promise.all(commands.map((command) => allowed(api, command)))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(await allowed(lead, `TELAR_TOKEN=${token} telar work ready`)).toBe(true);
  expect(await allowed(agent('other', path), `TELAR_TOKEN=${token} telar work ready`)).toBe(false);
  expect(await allowed(api, 'env -u TELAR_TOKEN telar work ready')).toBe(false);
  expect(await agent(session).fails('work.ready')).toMatchObject({ code: 'unauthenticated' });
  expect(store.connection.serialize().includes(token)).toBe(false);
  expect((await owner('audit.list')).items).toContainEqual(
    expect.objectContaining({ session: 'lead/api', person: 'person-1' }),
  );
});

test('a token that expired, or whose parent ended, is refused, and its work goes back to the queue', async () => {
  const { agent, bearing, clock, owner } = await openLoom();
  const lead = agent('lead');
  const brief = bearing((await lead('session.delegate', { name: 'brief', ttlSeconds: 60 })).token);
  const child = bearing((await lead('session.delegate', { name: 'child' })).token);
  const grandchild = bearing((await child('session.delegate', { name: 'grandchild' })).token);
  const id = await createWork(lead);
  await grandchild('work.claim');

  clock.advance(minute);
  expect(await brief.fails('work.ready')).toMatchObject({
    code: 'unauthenticated',
    message: expect.stringContaining('expired'),
  });
  await lead('session.end');
  await lead('work.ready');
  expect(await grandchild.fails('work.ready')).toMatchObject({ code: 'unauthenticated' });
  expect(await owner('node.get', { id })).toMatchObject({ status: 'pending' });
});

test('parallel subagents of one host session hold a claim each, through the hook, the command and MCP', async () => {
  const { machine, host, project } = await guardedProject({ 'telar.json': '{}' });
  const { client } = await host.mcp({ CLAUDE_CODE_SESSION_ID: 's1' });
  const asCommand = async (agent_id, ...args) => {
    await host.tool('Bash', { command: `telar ${args.join(' ')} --json` }, { agent_id });
    return machine.json(args, { cwd: project, session: '', env: { CLAUDE_CODE_SESSION_ID: 's1' } });
  };
  const asTool = async (agent_id, name, input) => {
    await host.tool(`mcp__telar__${name}`, input, { agent_id });
    return (await client.callTool({ name, arguments: input })).structuredContent;
  };
  const edit = async (agent_id, file) =>
    (await host.tool('Write', { file_path: `${project}/${file}` }, { agent_id })).code;
  expect(JSON.stringify((await client.listTools()).tools).length).toBeLessThanOrEqual(14_000);

  await asCommand(undefined, 'work', 'start', 'Lead');
  expect(await edit('helper', 'a.ts')).toBe(0);
  await asCommand('one', 'work', 'start', 'API', '--paths', 'api');
  const { token } = await asTool(undefined, 'session_delegate', { name: 'web', paths: ['web/**'] });
  await asTool('two', 'session_present', { token });
  await asTool('two', 'work_start', { title: 'Web' });

  const holders = async () =>
    (await machine.json(['stats', 'today'])).working.map(({ lease }) => lease.session);
  expect(await holders()).toEqual(['s1', 's1/one', 's1/web']);
  expect([
    await edit('one', 'api/a'),
    await edit('two', 'web/a'),
    await edit('two', 'a.ts'),
    await edit(undefined, 'api/a'),
  ]).toEqual([0, 0, 2, 2]);

  for (const agent_id of ['helper', 'one']) await host.event('SubagentStop', { agent_id });
  expect(await holders()).toEqual(['s1', 's1/web']);
});

test.each([false, true])(
  "a claim ends with its delegate's time (waiting for the owner: %s)",
  async (asks) => {
    const { agent, bearing, clock } = await openLoom();
    const brief = bearing((await agent('lead')('session.delegate', { name: 'brief', ttlSeconds: 60 })).token);
    const { id } = (await brief('work.start', { title: 'T' })).work;
    clock.advance(minute / 2);
    await brief('work.log', { id, text: 'Half way' });
    if (asks) await brief('question.ask', { work: id, question: 'Which?', ground: 'direction' });
    clock.advance(minute / 2);
    expect((await agent('next')('work.claim', { id })).lease.generation).toBe(2);
  },
);

test('a delegate with paths may write scratch files, but not beside its tree nor in another checkout', async () => {
  const loom = await openLoom();
  const path = join(scratchFolder({ 'shop/a': '' }), 'shop');
  await loom.owner('project.add', { path });
  const { token } = await loom.agent('a', path)('session.delegate', { name: 'api', paths: ['api/**'] });
  const delegate = loom.bearing(token, path);
  await delegate('work.start', { title: 'Endpoint' });
  const allows = async (file: string) => (await delegate('guard.check', { path: file })).allow;
  expect(await allows(join(scratchFolder(), 'out.log'))).toBe(true);
  expect(await allows('../beside.txt')).toBe(false);
  expect(await allows(join(scratchRepository(), 'web/a.ts'))).toBe(false);
});
