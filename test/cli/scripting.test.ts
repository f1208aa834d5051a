import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { machineWithLoom } from '#test/support/command.ts';

const examples = join(import.meta.dirname, '../../docs/examples');
const run = promisify(execFile);

test('the curl and cron examples run as they are written, and bash completes the command', async () => {
  const machine = await machineWithLoom();
  const { root, env } = machine;
  await machine.asOwner(['command', 'install']);
  expect((await run('sh', [join(examples, 'curl.sh')], { env })).stdout).toBe('work-1 is closed\n');

  mkdirSync(join(root, 'notes'));
  const [, job] = /^(?:[\d*]+ ){5}(.*)$/m.exec(readFileSync(join(examples, 'crontab'), 'utf8')) ?? [];
  await run('sh', ['-c', job], { cwd: root, env: { HOME: root, PATH: '/usr/bin:/bin' } });
  expect(existsSync(join(root, 'notes.tar.gz'))).toBe(true);
  expect(await machine.json(['node', 'get', 'work-2'])).toMatchObject({
    title: 'Archive the notes',
    status: 'closed',
  });

  const script = `PATH=~/.local/bin:$PATH; eval "$(telar completion bash)"
    for line in 'telar wo' 'telar work cla' 'telar work claim --take' 'telar node create ru' 'telar setup cl' 'telar work list --status re'; do
      COMP_WORDS=($line); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _telar telar "\${COMP_WORDS[-1]}"; echo "\${COMPREPLY[*]}"
    done`;
  expect((await run('bash', ['-c', script], { env })).stdout).toBe(
    'work worktree\nclaim\n--take-over\nrule\nclaude\nreview\n',
  );
});

test('a launcher whose Telar has moved is mended by the next core, and keeps its loom', async () => {
  const machine = await machineWithLoom();
  const { path } = await machine.asOwner(['command', 'install']);
  const working = readFileSync(path, 'utf8');
  await machine.run(['stop']);
  writeFileSync(path, working.replaceAll('telar.cjs', 'gone.cjs'));
  await machine.serve();
  await expect.poll(() => readFileSync(path, 'utf8')).toBe(working);
});

test('--project null gives a card to every project, and the word stays text in prose', async () => {
  const machine = await machineWithLoom();
  await machine.json(['project', 'add', '.']);
  const { id, project } = await machine.json(['node', 'create', 'person', 'Baker']);
  const moved = await machine.json([
    'node',
    'update',
    id,
    '--version=1',
    '--project',
    'null',
    '--body',
    'null',
  ]);
  expect([project, moved.project, moved.body]).toEqual(['project-1', undefined, 'null']);
});
