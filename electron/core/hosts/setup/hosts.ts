import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { isDeepStrictEqual } from 'node:util';
import { stringify as toToml } from 'smol-toml';
import { say } from '#shared/messages/say.ts';
import type { AgentHost } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';
import { markedBlock, ownFile, tomlBlock, type FileEdit } from './edits.ts';
import { jsonSettings, type SettingsEntry } from './json-settings.ts';
import { hookCommand, isHookCommand, mcpServer } from './launcher.ts';

export interface HostSetup {
  /** Project-relative. Absent for a host that has the MCP tools only. */
  hookFile?: string;
  files: FileEdit[];
  /** What the user must still do in the host. */
  next: Message[];
}

const instruction = `## Telar

If the \`telar\` command or its MCP tools are available, this project's work and rules are kept there.
Before you change anything, run \`telar work start "TITLE"\` (tool \`work_start\`), or \`telar work claim\` for the next
in the queue, and follow the briefing that it returns. End with \`telar work close\`. \`telar prime\` says more.`;

/** Seconds. The hook refuses by itself well before the first, and hosts allow no more than the last. */
const hookTimeouts = { PreToolUse: 30, SessionStart: 30, Stop: 30, SubagentStop: 30, SessionEnd: 3 };

/** Bookkeeping should cost no clicks. `telar run` is not here, because it runs any command. */
const claudePermissions = [
  'mcp__telar',
  ...['work', 'context', 'node', 'approval'].map((noun) => `Bash(telar ${noun}:*)`),
];

function hookEntries(host: 'claude' | 'codex'): SettingsEntry[] {
  return Object.entries(hookTimeouts).map(([event, timeout]) => {
    // Codex has no such setting, and Claude's covers what the shell cannot: a hook that times out.
    const onFailure = host === 'claude' && event === 'PreToolUse' ? { onFailure: 'block' } : {};
    const hook = { type: 'command', command: hookCommand(host, event), timeout, ...onFailure };
    return { within: ['hooks', event], value: { hooks: [hook] }, find: ourHookIn };
  });
}

/** The whole group, unless the user has put hooks of their own in it. */
function ourHookIn(group: Node): Node | undefined {
  const hooks = findNodeAtLocation(group, ['hooks'])?.children ?? [];
  const ours = hooks.find((hook) => isHookCommand(findNodeAtLocation(hook, ['command'])?.value));
  return ours && hooks.length === 1 ? group : ours;
}

const permissionEntries = claudePermissions.map((permission): SettingsEntry => ({
  within: ['permissions', 'allow'],
  name: permission,
  value: permission,
  find: (member) => (member.value === permission ? member : undefined),
}));

/** A server of that name that is started in another way is the user's. */
const serverEntry: SettingsEntry = {
  within: ['mcpServers'],
  key: 'telar',
  value: mcpServer,
  find({ children: [key, server] = [] }) {
    const args = key?.value === 'telar' && server && findNodeAtLocation(server, ['args']);
    return args && isDeepStrictEqual(getNodeValue(args), mcpServer.args) ? server : undefined;
  },
};

const mcpSettings = (path: string): FileEdit => jsonSettings(path, [serverEntry]);
const instructionIn = (path: string): FileEdit => ({
  ...markedBlock(path, (word) => `<!-- ${word} -->`, instruction),
  isProse: true,
});
const instructionFile = (path: string, frontMatter = ''): FileEdit =>
  ownFile(path, `${frontMatter}${instruction}\n`, '`telar prime` says more.');
const unguarded = (name: string): Message => say('hosts.unguarded', { name });

export const hostSetups: Record<AgentHost, HostSetup> = {
  claude: {
    hookFile: '.claude/settings.json',
    files: [
      jsonSettings('.claude/settings.json', [...hookEntries('claude'), ...permissionEntries]),
      mcpSettings('.mcp.json'),
      // Not CLAUDE.md: creating that would stop Claude Code from loading the project's AGENTS.md.
      instructionFile('.claude/rules/telar.md'),
    ],
    next: [say('hosts.restartClaude')],
  },
  codex: {
    hookFile: '.codex/hooks.json',
    files: [
      jsonSettings('.codex/hooks.json', hookEntries('codex')),
      tomlBlock(
        '.codex/config.toml',
        toToml({
          mcp_servers: {
            telar: {
              ...mcpServer,
              env_vars: ['TELAR_HOME', 'TELAR_SESSION', 'XDG_DATA_HOME', 'XDG_CONFIG_HOME'],
            },
          },
        }).trim(),
      ),
      instructionIn('AGENTS.md'),
    ],
    next: [say('hosts.restartCodex'), say('hosts.codexSandbox')],
  },
  gemini: {
    files: [mcpSettings('.gemini/settings.json'), instructionIn('GEMINI.md')],
    next: [say('hosts.restartGemini'), unguarded('Gemini CLI')],
  },
  cursor: {
    files: [
      mcpSettings('.cursor/mcp.json'),
      instructionFile('.cursor/rules/telar.mdc', '---\nalwaysApply: true\n---\n\n'),
    ],
    next: [say('hosts.enableInCursor'), unguarded('Cursor')],
  },
};
