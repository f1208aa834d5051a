import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { TestMachine } from '#test/support/command.ts';
import { scriptedModel, type Step, type ToolCall } from './model.ts';

interface Program {
  shell(command: string): ToolCall;
  /** Creates a file with the host's own tool. */
  write(path: string, content: string): ToolCall;
  telar(tool: string, input: object): ToolCall;
  /** Starts a subagent, and waits for it. */
  delegate(prompt: string): Step[];
  /** How a subagent ends, where its last word does not do it. */
  finish?(result: string): ToolCall;
  /** What a user's home holds who has signed in and trusts the project, by path. */
  home(url: string, project: string): Record<string, string | object>;
  env(url: string): Record<string, string>;
  /** It runs one request with no questions, as the user would allow each tool. */
  args(prompt: string): string[];
}

export const programs = {
  claude: {
    shell: (command) => ({ name: 'Bash', input: { command } }),
    write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
    telar: (tool, input) => ({ name: `mcp__telar__${tool}`, input }),
    delegate: (prompt) => [
      {
        name: 'Agent',
        input: { subagent_type: 'general-purpose', run_in_background: false, description: 'Part', prompt },
      },
    ],
    home: (_url, project) => ({
      '.claude.json': { projects: { [project]: { hasTrustDialogAccepted: true } } },
    }),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    }),
    args: (prompt) => ['-p', prompt, '--output-format', 'json', '--allowedTools', 'Bash,Write,Edit'],
  },
  codex: {
    shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
    write: (path, content) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch\n`,
    }),
    telar: (name, input) => ({ namespace: 'mcp__telar', name, input }),
    delegate: (message) => [
      { namespace: 'multi_agent_v1', name: 'spawn_agent', input: { message } },
      async (heard) => ({
        namespace: 'multi_agent_v1',
        name: 'wait_agent',
        input: { targets: [JSON.parse(JSON.parse(heard)[0].output).agent_id], timeout_ms: 120_000 },
      }),
    ],
    home: (url, project) => ({
      '.codex/config.toml': `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"

[projects."${project}"]
trust_level = "trusted"
`,
    }),
    env: () => ({}),
    args: (prompt) => ['exec', '--json', '-s', 'workspace-write', prompt],
  },
  gemini: {
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
    telar: (tool, input) => ({ name: `mcp_telar_${tool}`, input }),
    delegate: (prompt) => [{ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }],
    finish: (response) => ({ name: 'complete_task', input: { result: { response } } }),
    home: (_url, project) => ({
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        model: { name: 'gemini-2.5-pro' },
        privacy: { usageStatisticsEnabled: false },
      },
      '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' },
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'made-up' }),
    args: (prompt) => ['-p', prompt, '--output-format', 'stream-json', '--approval-mode', 'yolo'],
  },
  opencode: {
    shell: (command) => ({ name: 'bash', input: { command, description: 'Runs it' } }),
    write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
    telar: (tool, input) => ({ name: `telar_${tool}`, input }),
    delegate: (prompt) => [
      { name: 'task', input: { subagent_type: 'general', description: 'Part', prompt } },
    ],
    home: (url) => ({
      'config/opencode/opencode.json': {
        model: 'scripted/model',
        autoupdate: false,
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1` },
            models: { model: { cost: { input: 2, output: 10 } } },
          },
        },
      },
    }),
    env: () => ({
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true',
    }),
    // With no model named, one that missed its settings would turn to its vendor's.
    args: (prompt) => ['run', '--format', 'json', '--model', 'scripted/model', prompt],
  },
} satisfies Record<string, Program>;

export type RealHost = keyof typeof programs;
export const realHosts = Object.keys(programs) as RealHost[];

/** What Codex writes when its user trusts the hooks in /hooks. The keys and hashes come from Codex itself. */
export async function trustCodexHooks(env: NodeJS.ProcessEnv, project: string) {
  const server = spawn('codex', ['app-server'], { cwd: project, env, stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill());
  const messages = [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: { cwds: [project] } },
  ];
  server.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    for (const { key, currentHash } of result.data[0].hooks)
      appendFileSync(
        join(env.HOME, '.codex/config.toml'),
        `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
      );
    server.stdin.end();
  }
}

/** The real program of a host, in the scratch home of `machine`, with a scripted model behind it. */
export async function realHost(name: RealHost, machine: TestMachine, project: string) {
  const program: Program = programs[name];
  const model = await scriptedModel(program.shell('').name);
  for (const [path, content] of Object.entries(program.home(model.url, project))) {
    mkdirSync(dirname(join(machine.root, path)), { recursive: true });
    writeFileSync(join(machine.root, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  // Nothing is inherited, so that no host can find the real home folder or a real key.
  const { HOME, XDG_CONFIG_HOME, TELAR_HOME, TELAR_KEYCHAIN } = machine.env;
  const PATH = [process.env.TELAR_HOST_PROGRAMS, dirname(process.execPath), '/usr/bin', '/bin'].join(
    delimiter,
  );
  // What a host would send to its vendor goes to the scripted model's server, which drops it.
  const offline = { HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1,localhost' };
  const env = {
    ...offline,
    HOME,
    XDG_CONFIG_HOME,
    TELAR_HOME,
    TELAR_KEYCHAIN,
    PATH,
    SHELL: '/bin/bash',
    ...program.env(model.url),
  };

  async function ask(
    prompt: string,
    script: Step[],
    { cwd = project, flags = [] as string[], variables = {}, subagent = [] as Step[] } = {},
  ) {
    model.script.splice(0, Infinity, ...script);
    model.heard.length = 0;
    Object.assign(model.subagent, {
      script: [...subagent],
      heard: [],
      lacks: subagent.length > 0 ? prompt : '',
    });
    const child = spawn(name, [...program.args(prompt), ...flags], {
      cwd,
      env: { ...env, PWD: cwd, ...variables },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    onTestFinished(() => void child.kill());
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ]);
    if (code !== 0 || model.script.length > 0)
      throw new Error(
        `${name} ended with ${code}, ${model.script.length} steps early.\n${stderr}\n${stdout}`,
      );
    return {
      stdout,
      stderr,
      heard: [...model.heard],
      subagentHeard: model.subagent.heard,
      firstRequest: model.requests.at(-model.heard.length),
    };
  }
  return { ...program, ask, env, model };
}
