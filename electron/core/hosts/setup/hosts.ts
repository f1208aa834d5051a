import { stringify as toToml } from 'smol-toml';
import type { AgentHost } from '#shared/vocabulary.ts';
import {
  asList,
  jsonSettings,
  markedBlock,
  ownFile,
  tomlBlock,
  updateAt,
  type FileEdit,
  type Settings,
} from './edits.ts';
import { hookCommand, isHookCommand, mcpServer } from './launcher.ts';

export interface HostSetup {
  /** Project-relative. Absent for a host that has the MCP tools only. */
  hookFile?: string;
  files: FileEdit[];
  /** What the user must still do in the host. */
  next: string[];
}

export interface HookGroup {
  hooks?: { command?: unknown }[];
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

function withoutOurHooks(groups: unknown, event: string): unknown[] {
  return (asList(groups, `hooks.${event}`) as HookGroup[]).flatMap((group) => {
    const hooks = group.hooks?.filter(({ command }) => !isHookCommand(command));
    if (hooks?.length === group.hooks?.length) return group;
    return hooks?.length ? { ...group, hooks } : [];
  });
}

function hookSettings(path: string, host: 'claude' | 'codex', permissions: string[]): FileEdit {
  const change = (isAdding: boolean) => (settings: Settings) => {
    for (const [event, timeout] of Object.entries(hookTimeouts)) {
      // Codex has no such setting, and Claude's covers what the shell cannot: a hook that times out.
      const onFailure = host === 'claude' && event === 'PreToolUse' ? { onFailure: 'block' } : {};
      const ours = { hooks: [{ type: 'command', command: hookCommand(host, event), timeout, ...onFailure }] };
      updateAt(settings, ['hooks', event], (groups) => [
        ...withoutOurHooks(groups, event),
        ...(isAdding ? [ours] : []),
      ]);
    }
    if (permissions.length === 0) return;
    updateAt(settings, ['permissions', 'allow'], (allowed) => [
      ...asList(allowed, 'permissions.allow').filter((entry) => !permissions.includes(entry as string)),
      ...(isAdding ? permissions : []),
    ]);
  };
  return jsonSettings(path, change(false), change(true));
}

function mcpSettings(path: string): FileEdit {
  const set = (server: unknown) => (settings: Settings) =>
    updateAt(settings, ['mcpServers', 'telar'], () => server);
  return jsonSettings(path, set(undefined), set(mcpServer));
}

const instructionIn = (path: string): FileEdit =>
  markedBlock(path, (word) => `<!-- ${word} -->`, instruction);
const unguarded = (name: string): string =>
  `${name} gets the MCP tools only, and is not guarded: nothing stops it from acting without claimed work.`;

export const hostSetups: Record<AgentHost, HostSetup> = {
  claude: {
    hookFile: '.claude/settings.json',
    files: [
      hookSettings('.claude/settings.json', 'claude', claudePermissions),
      mcpSettings('.mcp.json'),
      // Not CLAUDE.md: creating that would stop Claude Code from loading the project's AGENTS.md.
      ownFile('.claude/rules/telar.md', `${instruction}\n`),
    ],
    next: ['Restart Claude Code here, trust the folder, and approve the MCP server "telar" when it asks.'],
  },
  codex: {
    hookFile: '.codex/hooks.json',
    files: [
      hookSettings('.codex/hooks.json', 'codex', []),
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
    next: [
      'Restart Codex here, trust the folder, and trust the new hooks in /hooks. Until then it skips them.',
      "Codex's sandbox blocks loopback, so its agent reaches Telar by the MCP tools, not the command.",
    ],
  },
  gemini: {
    files: [mcpSettings('.gemini/settings.json'), instructionIn('GEMINI.md')],
    next: ['Restart Gemini CLI here.', unguarded('Gemini CLI')],
  },
  cursor: {
    files: [
      mcpSettings('.cursor/mcp.json'),
      ownFile('.cursor/rules/telar.mdc', `---\nalwaysApply: true\n---\n\n${instruction}\n`),
    ],
    next: ['Enable the MCP server "telar" in the settings of Cursor.', unguarded('Cursor')],
  },
};
