import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import type { TestMachine } from '#test/support/command.ts';

export const checkout = join(import.meta.dirname, '../..');

export async function run(program: string, args: string[], options = {}, stdin = '') {
  const running = promisify(execFile)(program, args, { encoding: 'utf8', maxBuffer: Infinity, ...options });
  running.child.stdin?.on('error', () => {}).end(stdin);
  return (await running).stdout;
}

/** Runs an installed `telar` on a machine's folders, and returns its reply. */
export function commandAt(file: string, { env, root }: TestMachine) {
  return async (args: string[], { cwd = root, stdin = '' } = {}) =>
    JSON.parse(await run(file, [...args, '--json'], { cwd, env: { ...env, TELAR_SESSION: 'a' } }, stdin));
}

/** Runs the hook that setup wrote into a project, as Claude Code would before an edit. */
export async function expectHookRefuses(project: string, { env }: TestMachine) {
  const { hooks } = JSON.parse(readFileSync(join(project, '.claude/settings.json'), 'utf8'));
  const event = {
    hook_event_name: 'PreToolUse',
    session_id: 'idle',
    cwd: project,
    tool_name: 'Write',
    tool_input: { file_path: join(project, 'a.ts') },
  };
  await expect(
    run('sh', ['-c', hooks.PreToolUse[0].hooks[0].command], { cwd: project, env }, JSON.stringify(event)),
  ).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining('telar work start') });
}
