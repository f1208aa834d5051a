import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { organisation } from '#shared/organisation.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { createWork, done, idsOf, openLoom } from '#test/support/loom.ts';
import { git, scratchFolder, scratchRepository } from '#test/support/scratch.ts';

const contract = {
  knowledge: {
    layers: [
      { id: 'product', paths: ['docs/product.md'], required: true },
      { id: 'storage', paths: ['docs/storage.md'], profiles: ['backend'] },
    ],
  },
  profiles: {
    backend: {
      authority: ['Change the API'],
      exclusions: ['Restyle pages'],
      paths: ['api/**'],
      acceptance: ['unit', 'load'],
    },
    architect: { authority: ['Change contracts'] },
    quality: { paths: [] },
  },
  commands: { unit: 'true' },
  policy: { requireIndependentAcceptance: true },
};

async function organised(text = JSON.stringify(contract, undefined, 2)) {
  const loom = await openLoom();
  const path = scratchFolder({ 'telar.json': text, 'docs/product.md': '' });
  const project = (await loom.owner('project.add', { path })).id;
  return {
    ...loom,
    path,
    project,
    session: (name) => loom.agent(name, path),
    save: (next) => writeFileSync(join(path, 'telar.json'), next),
  };
}

test('one task goes through its whole cycle, each stage by a session that knows only what Telar tells it', async () => {
  const { session } = await organised();
  const children = [
    { title: 'Endpoint', profile: 'backend', criteria: ['Idempotent'] },
    { title: 'Announce', after: [1] },
  ];
  const [{ id }, dependant] = (
    await session('planner')('work.plan', { title: 'Refunds', body: 'Customers ask', children })
  ).children;
  expect(idsOf(await session('anyone')('work.ready', { profile: 'architect' }))).toEqual([]);

  const first = session('first');
  const { text } = (await first('work.claim', { profile: 'backend' })).context;
  expect(text).toMatch(
    /Change the API[^]*Restyle pages[^]*docs\/product.md[^]*docs\/storage.md[^]*unit[^]*load[^]*Customers ask/,
  );
  expect((await first('guard.check', { path: 'api/refunds.ts' })).allow).toBe(true);
  expect((await first('guard.check', { command: 'echo x > web/a.css' })).reasons).toMatchObject([
    { code: 'outside_authority' },
  ]);
  await first('work.handoff', { id, to: 'architect', impact: 'Events change', condition: 'Format agreed' });

  const architect = session('architect');
  const page = (await architect('work.claim', { profile: 'architect' })).context.text;
  expect(page).toMatch(/From backend to architect[^]*Events change[^]*Format agreed/);
  expect(page).not.toContain('storage.md');
  await architect('work.handoff', { id, to: 'backend', impact: 'Use version 2', condition: 'None' });

  async function implement(name, expected) {
    const engineer = session(name);
    expect((await engineer('work.claim', { profile: 'backend' })).context.text).toContain(expected);
    const closing = { id, result: 'Works', verification: 'load: 500 a second', met: [1] };
    expect((await engineer.fails('work.close', { ...closing, verification: 'Look' })).message).toContain(
      'load',
    );
    expect(await engineer.fails('work.close', closing)).toMatchObject({ hint: 'telar verify' });
    const results = (await engineer('check.list')).checks.map(({ rule, command }) => ({
      rule,
      command,
      exitCode: 0,
      output: '',
    }));
    await engineer('check.record', { id, results });
    expect(await engineer('work.close', closing)).toMatchObject({
      work: { status: 'review' },
      unblocked: [],
    });
  }
  await implement('second', 'Use version 2');
  expect((await session('quality')('context.get', { id })).text).toContain('500 a second');
  await session('quality')('work.reject', { id, evidence: 'A retry pays twice' });
  await implement('third', 'A retry pays twice');

  expect(await session('judge')('work.accept', { id, evidence: 'Retried' })).toMatchObject({
    work: { status: 'closed' },
    unblocked: [dependant.id],
  });
});

test("nobody in the author's delegation tree accepts, and the owner's policy wins over the file", async () => {
  const { session, bearing, owner, path, project } = await organised();
  const delegateOf = async (parent, name) =>
    bearing((await parent('session.delegate', { name })).token, path);
  const lead = session('lead');
  const [author, sibling] = [await delegateOf(lead, 'author'), await delegateOf(lead, 'sibling')];
  const { id } = (await author('work.start', { title: 'T' })).work;
  await author('work.close', { id, ...done });
  for (const judge of [author, lead, sibling, await delegateOf(author, 'child')]) {
    expect(await judge.fails('work.accept', { id, evidence: 'Fine' })).toMatchObject({ code: 'forbidden' });
  }
  expect((await owner('work.accept', { id, evidence: 'Read it' })).work.status).toBe('closed');

  await owner('policy.set', { project, requireIndependentAcceptance: false });
  const next = (await lead('work.start', { title: 'T' })).work.id;
  expect((await lead('work.close', { id: next, ...done })).work.status).toBe('closed');
});

test('a changed file takes effect only when the owner accepts the text that they read', async () => {
  const { owner, session, project, save } = await organised();
  save(`\uFEFF${JSON.stringify(contract, undefined, 2).replaceAll('\n', '\r\n')}`);
  expect(await owner('contract.get', { project })).toMatchObject({ status: 'in_force' });

  save('{"profiles": {"solo": {}}}');
  const { digest, status } = await owner('contract.get', { project });
  expect(status).toBe('changed');
  expect((await session('a').fails('work.ready', { profile: 'solo' })).message).toContain(
    'backend, architect, quality',
  );
  expect((await session('a')('work.start', { title: 'T' })).notices).toMatchObject([
    { text: expect.stringContaining('stays in force') },
  ]);
  expect(await owner.fails('contract.accept', { project, digest: 'another' })).toMatchObject({
    code: 'conflict',
  });
  expect(await owner('contract.accept', { project, digest })).toMatchObject({
    status: 'in_force',
    profiles: ['solo'],
  });
});

test.each([
  ['{\n"profiles": {}\n"commands": {}}', /line 3: not valid JSON/],
  ['{\n"profiles": {\n"a": {\n"paths": "api"}}}', /line 4, profiles.a.paths/],
  ['{\n\n"polcy": {}}', /line 3, polcy/],
  ['{"profiles": {"a": {\n"knowledge": ["none"]}}}', /line 2, profiles.a.knowledge.0/],
  ['{"profiles": {"../a": {}}}', /profiles/],
  ['', /is empty/],
])('%j is reported with its line and field, and the accepted file stays in force', async (text, problem) => {
  const { owner, project, save } = await organised();
  save(text);
  expect(await owner('contract.get', { project })).toMatchObject({
    status: 'broken',
    problem: expect.stringMatching(problem),
    profiles: Object.keys(contract.profiles),
  });
  expect(await owner.fails('contract.accept', { project })).toMatchObject({ code: 'invalid' });
});

test('an agent cannot put commands or clearance in force by registering a folder', async () => {
  const a = (await openLoom()).agent();
  const { id: project } = await a('project.add', {
    path: scratchFolder({ 'telar.json': JSON.stringify(contract) }),
  });
  expect(await a('contract.get', { project })).toMatchObject({ status: 'changed', profiles: [] });
});

test('a missing required layer stops the claim and names the file, and a session keeps its profile', async () => {
  const { session, path } = await organised();
  const a = session('a');
  const id = await createWork(a);
  await a('work.claim', { profile: 'quality' });
  await a('work.release', { id });
  expect(await a.fails('work.claim', { profile: 'architect' })).toMatchObject({ code: 'forbidden' });
  rmSync(join(path, 'docs/product.md'));
  expect(await a.fails('work.claim')).toMatchObject({
    code: 'not_ready',
    message: expect.stringContaining('docs/product.md'),
  });
});

test('the starter file is valid, and setup keeps an agent file for each of its profiles', async () => {
  const { run, json, asOwner } = await machineWithLoom();
  const cwd = scratchRepository({ 'package.json': '{}', 'README.md': '' });
  await json(['project', 'add', '.'], { cwd });
  writeFileSync(join(cwd, 'telar.json'), (await run(['contract', 'starter'], { cwd })).stdout);
  expect(await asOwner(['contract', 'accept'], { cwd })).toMatchObject({
    profiles: ['engineer', 'reviewer'],
  });
  const written = () =>
    git(cwd, 'ls-files', '--others')
      .split('\n')
      .filter((path) => /agents\/|skills\//.test(path));

  for (const host of ['claude', 'codex']) await json(['setup', host], { cwd });
  expect(written()).toHaveLength(12);
  expect(readFileSync(join(cwd, '.codex/agents/engineer.toml'), 'utf8')).toContain('--profile engineer');

  writeFileSync(join(cwd, 'telar.json'), '{"profiles": {"engineer": {}}}');
  await json(['setup', 'claude'], { cwd });
  expect(written()).not.toContain('.claude/agents/reviewer.md');
  for (const host of ['claude', 'codex']) await json(['setup', host, '--remove'], { cwd });
  expect(written()).toEqual([]);
});

test('the published schema is that of the code', () => {
  const published = JSON.parse(
    readFileSync(join(import.meta.dirname, '../../../docs/telar.schema.json'), 'utf8'),
  );
  expect(published).toEqual(z.toJSONSchema(organisation, { io: 'input' }));
});

test('work cannot be given a profile that nobody could claim it as', async () => {
  const { session } = await organised();
  const planner = session('planner');
  const id = await createWork(planner);
  const refusal = { code: 'invalid', message: expect.stringContaining('backend, architect, quality') };
  const misspelt = { title: 'T', profile: 'bakend' };
  expect(await planner.fails('node.create', { type: 'work', ...misspelt })).toMatchObject(refusal);
  expect(await planner.fails('node.update', { id, version: 1, ...misspelt })).toMatchObject(refusal);
  expect(await planner.fails('work.plan', { title: 'P', children: [misspelt] })).toMatchObject(refusal);
});

test("a missing layer stops a claim that is made from outside the project's folder", async () => {
  const { session, agent, path } = await organised();
  const id = await createWork(session('planner'));
  rmSync(join(path, 'docs/product.md'));
  for (const input of [{ id }, {}])
    expect((await agent('far').fails('work.claim', input)).message).toContain('docs/product.md');
  writeFileSync(join(path, 'docs/product.md'), '');
  expect((await agent('far')('work.claim')).work.id).toBe(id);
});
