import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { machineWithLoom, type TestMachine } from './command.ts';
import { scratchRepository } from './scratch.ts';

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

export async function shell(command: string, cwd: string, env: NodeJS.ProcessEnv, stdin = '') {
  const child = spawn('sh', ['-c', command], { cwd, env });
  child.stdin.on('error', () => {}).end(stdin);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { code, stdout, stderr };
}

/** Plays an agent host in a folder: it runs the hooks and the MCP server that the project's files name. */
export function hostIn(
  machine: TestMachine,
  cwd: string,
  { session = 's1', file = '.claude/settings.json', env = {} } = {},
) {
  let calls = 0;
  const environment = { ...machine.env, ...env };

  function send(name: string, event: string) {
    const [{ command }] = readJson(cwd, file).hooks[name].at(-1).hooks;
    return shell(command, cwd, environment, event);
  }
  const event = (name: string, fields = {}) =>
    send(name, JSON.stringify({ hook_event_name: name, session_id: session, cwd, ...fields }));
  const tool = (tool_name: string, tool_input: object, fields = {}) =>
    event('PreToolUse', { tool_name, tool_input, tool_use_id: `call-${++calls}`, ...fields });

  return {
    send,
    event,
    tool,
    edit: (path: string) => tool('Edit', { file_path: join(cwd, path), old_string: 'a', new_string: 'b' }),

    /** Runs a command if the hook lets it, in a shell that is told nothing of the session. */
    async bash(command: string) {
      const hook = await tool('Bash', { command });
      const PATH = `${machine.env.HOME}/.local/bin:${process.env.PATH}`;
      return hook.code === 0 ? shell(command, cwd, { ...environment, PATH }) : hook;
    },

    async mcp(serverEnv = {}) {
      const client = new Client({ name: 'test', version: '1' });
      const server = readJson(cwd, '.mcp.json').mcpServers.telar;
      await client.connect(
        new StdioClientTransport({ ...server, cwd, env: { ...environment, ...serverEnv } }),
      );
      onTestFinished(() => client.close());
      return {
        client,
        /** Through the hook, as a host calls it. */
        async call(name: string, input = {}) {
          await tool(`mcp__telar__${name}`, input);
          const result = await client.callTool({ name, arguments: input });
          return result.structuredContent ?? JSON.parse(result.content[0].text);
        },
      };
    },
  };
}

/** A repository in which the owner has run `telar setup claude`. */
export async function guardedProject(files: Record<string, string> = {}) {
  const machine = await machineWithLoom();
  const project = scratchRepository({ 'app.ts': '', ...files });
  await machine.json(['setup', 'claude'], { cwd: project });
  return { machine, project, host: hostIn(machine, project) };
}
