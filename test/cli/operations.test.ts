import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { replyText } from '#cli/output/replies.ts';
import { bareMachine, commandFile, machineWithLoom } from '#test/support/command.ts';
import { pin } from '#test/support/loom.ts';

test('arguments reach the operation as people type them', async () => {
  const { json } = await machineWithLoom();
  const flags = [
    '--priority=1',
    '--labels',
    'a,b',
    '--label',
    'c',
    '--paths',
    'src/*.{ts,js},docs',
    '--notBefore',
    '2020-01-01',
  ];
  const criteria = ['--criteria', 'Fast, and right', '--criteria', '["Two", "Three"]'];
  expect(
    await json(['node', 'create', 'work', '- a title', '--body', '-', ...flags, ...criteria], {
      stdin: 'From\nstdin\n',
    }),
  ).toMatchObject({
    title: '- a title',
    body: 'From\nstdin',
    priority: 1,
    labels: ['a', 'b', 'c'],
    paths: ['src/*.{ts,js}', 'docs'],
    criteria: ['Fast, and right', 'Two', 'Three'],
  });
  await json(['work', 'claim']);
  await json(['work', 'tick', 'work-1', '1', '2']);
  const { work } = await json(['work', 'close', 'work-1', '--result', '42', 'Look', '--met', '3']);
  expect(work).toMatchObject({ status: 'closed', result: '42', verification: 'Look' });
});

test('each kind of failure has its exit code, and --json prints the error as a reply', async () => {
  const { run, json } = await machineWithLoom();
  await json(['work', 'start', 'Held'], { session: 'holder' });
  const cases = [
    [['node', 'get', 'work-9'], 1, 'not_found'],
    [['review', 'mark', 'work-1', '1'], 2, 'forbidden'],
    [['review', 'mark', 'work-1', '1', '--owner', '--pin-stdin'], 2, 'unauthenticated'],
    [['work', 'claim', 'work-1'], 3, 'already_claimed'],
    [['work', 'log', 'work-1'], 4, 'invalid'],
    [['work', 'log', 'work-1', 'two', 'words'], 4, 'invalid'],
    [['work', 'ready', '--limit', 'many'], 4, 'invalid'],
    [['work', 'ready', '--colour'], 4, 'invalid'],
    [['work', 'ready', '--owner'], 4, 'invalid'],
    [['work', 'dance'], 4, 'invalid'],
    [['call', 'work.ready', '{'], 4, 'invalid'],
  ];
  for (const [args, exit, code] of cases) {
    const result = await run([...args, '--json'], { stdin: 'wrong pin' });
    expect([result.code, JSON.parse(result.stdout).error.code], args.join(' ')).toEqual([exit, code]);
  }
});

test('call takes JSON from standard input, after the PIN', async () => {
  const { run } = await machineWithLoom();
  const { stdout } = await run(['call', 'node.create', '-', '--owner', '--pin-stdin'], {
    stdin: `${pin}\n{"type": "work",\n"title": "T"}`,
  });
  expect(JSON.parse(stdout)).toMatchObject({ title: 'T', authorKind: 'human' });
});

test("the session is TELAR_SESSION, else the host's, and stays text in its header", async () => {
  const { json, run } = await machineWithLoom();
  await json(['work', 'ready']);
  const sessionOf = async (session, env = {}) => (await json(['status'], { session, env })).session;
  expect(await sessionOf('añil 100%', { CLAUDE_CODE_SESSION_ID: 'host' })).toBe('añil 100%');
  expect(await sessionOf('', { CLAUDE_CODE_SESSION_ID: 'host' })).toBe('host');
  expect(await sessionOf('', { CODEX_THREAD_ID: 'thread' })).toBe('thread');
  expect(await sessionOf('')).toMatch(/^terminal/);
  expect((await run(['work', 'ready'], { session: 'a\r\nOrigin: x' })).code).toBe(4);
});

test('stored text cannot drive the terminal', async () => {
  const { run, json } = await machineWithLoom();
  await json(['node', 'create', 'work', 'Safe\u001B[2J\u202Etext']);
  expect((await run(['work', 'ready'])).stdout).toBe('work-1  P2  Safe\\u001b[2J\\u202etext\n');
});

test('help needs no loom, and shows what an operation takes with an example', async () => {
  const { run } = bareMachine();
  expect((await run([])).stdout.split('\n').length).toBeLessThanOrEqual(24);
  expect((await run(['help', '--all'])).stdout).toContain('ready, list, claim');
  expect((await run(['work', '--help'])).stdout).toContain('telar work plan');
  const { code, stdout } = await run(['work', 'log', '--help']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /Usage: telar work log ID TEXT[^]*--kind TEXT .*action, decision, note[^]*Example: telar work log work-1/,
  );
});

test('the command that every call starts holds neither zod nor the core', () => {
  expect(readFileSync(commandFile, 'utf8')).not.toMatch(
    /ZodError|better-sqlite3|require\("node:(http|crypto)"\)/,
  );
});

test('--owner reaches the operations that are also open to this machine', async () => {
  const { run, json, asOwner } = await machineWithLoom();
  expect((await run(['agent', 'pause'])).code).toBe(2);
  await asOwner(['agent', 'pause']);
  expect((await run(['work', 'start', 'T'])).stderr).toContain('[paused]');
  await json(['vault', 'suspend', '--owner']);
});

test('a switch may be given its value', async () => {
  const { json } = await machineWithLoom();
  const alwaysWith = async (...flags) =>
    (await json(['node', 'create', 'rule', ...flags, 'Title', '--verification', 'false'])).always;
  expect(await alwaysWith('--always')).toBe(true);
  expect(await alwaysWith('--always=true')).toBe(true);
  expect(await alwaysWith('--always', 'false')).toBe(false);
  expect(await alwaysWith('--always=false')).toBe(false);
});

test('a reply with little in it says what is so', async () => {
  const text = (operation: string, reply: object) => replyText(operation, reply);
  expect(await text('usage.get', {})).toBe('cost unknown');
  expect(await text('usage.get', { usd: 1.25, tokens: 1000, estimated: true })).toBe(
    'about $1.25  1,000 tokens',
  );
  expect(await text('grant.revoke', { id: 'grant-1' })).toBe('grant-1 is revoked.');
  const look = { id: 'deploy-1', at: '', outcome: 'passed', ships: false, command: 'ssh shop reboot' };
  expect(await text('deploy.list', { items: [look] })).toMatch(/^No commit is known to be live.\ndeploy-1 /);
  const price = { model: 'small', input: 1, cacheRead: 2, cacheWrite: 3, output: 4 };
  expect(await text('price.list', { items: [price] })).toMatch(/Output\nsmall +1 +2 +3 +4$/);
  const steps = [{ kind: 'proposal', undecided: 1, applied: 0, kept: 0 }];
  expect(await text('gc.start', { id: 'run-1', steps, before: { findings: {} } })).toMatch(
    /proposal +1 +0 +0 +1/,
  );
});
