import { expect, test } from 'vitest';
import { openWorkplace } from '#test/code/workplace.ts';
import { done } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

async function tested() {
  const place = await openWorkplace(scratchRepository({ 'a.txt': 'good\n', 'test.sh': 'grep good a.txt\n' }));
  const agent = await place.agent();
  const evidence = async () => (await agent.call('work.evidence', { id: agent.work })).items;
  return { ...place, agent, evidence };
}

test('a run counts for the content that it ran on', async () => {
  const { agent, evidence, owner } = await tested();
  await agent.write('a.txt', 'bad\n');
  await agent.observe('sh test.sh');
  await agent.write('a.txt', 'good again\n');
  await agent.observe('sh test.sh');
  expect(await evidence()).toMatchObject([
    { command: 'sh test.sh', outcome: 'failed', fresh: false, proof: 'test' },
    { command: 'sh test.sh', outcome: 'passed', fresh: true, output: 'good again' },
  ]);

  owner.write('a.txt', 'by hand\n');
  expect((await evidence())[1].fresh).toBe(false);
  owner.write('a.txt', 'good again\n');
  expect((await evidence())[1].fresh).toBe(true);
});

test('an outcome that is hidden, or not given, is unknown', async () => {
  const { agent, evidence } = await tested();
  const hiding = [
    'sh test.sh | tail -1',
    'sh test.sh || true',
    'sh test.sh; echo done',
    '! sh test.sh',
    'bash -c "sh test.sh | cat"',
  ];
  const telling = [
    'cd . && sh test.sh',
    'set -o pipefail; sh test.sh | tail -1',
    'sh test.sh && echo done',
    'sh test.sh 2>&1',
  ];
  for (const command of [...hiding, ...telling]) await agent.observe(command);
  await agent.run('sh test.sh');
  expect((await evidence()).map(({ command, outcome }) => [command, outcome])).toEqual([
    ...hiding.map((command) => [command, 'unknown']),
    ...telling.map((command) => [command, 'passed']),
    ['sh test.sh', 'unknown'],
  ]);
});

test('a command that edits after its tests is stale at once, and one that edits before them is not', async () => {
  const { agent, evidence } = await tested();
  await agent.observe('sh test.sh && echo more >> a.txt');
  expect((await evidence())[0].fresh).toBe(false);
  await agent.observe('echo last >> a.txt && sh test.sh');
  expect((await evidence())[1].fresh).toBe(true);
});

test('the end of the output is kept, masked before it is cut', async () => {
  const { agent, evidence } = await tested();
  const { end } = await agent.begin({ command: 'sh test.sh' });
  await end({ outcome: 'passed', output: `ghp_${'a1'.repeat(18)} ${'x'.repeat(1980)}` });
  expect((await evidence())[0].output).toBe(`${'•'.repeat(19)} ${'x'.repeat(1980)}`);
});

test("a rule's check that has gone stale stops a close", async () => {
  const { loom, folder, agent: start } = await openWorkplace();
  const [project] = (await loom.owner('project.list')).items;
  const rule = await loom.owner('node.create', {
    type: 'rule',
    title: 'Green',
    verification: 'It passes',
    check: 'true',
    always: true,
    project: project.id,
  });
  const agent = await start('a', folder);
  const verify = () =>
    agent.call('check.record', {
      id: agent.work,
      results: [{ rule: rule.id, command: 'true', exitCode: 0, output: '' }],
    });
  await verify();
  await agent.write('a.txt', 'later\n');
  expect(await agent.call.fails('work.close', { id: agent.work, ...done })).toMatchObject({
    code: 'not_ready',
    hint: 'telar verify',
  });
  await verify();
  expect((await agent.close()).work.status).toBe('closed');
});
