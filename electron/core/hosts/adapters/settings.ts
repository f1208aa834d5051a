import { findNodeAtLocation, getNodeValue, parse, type Node } from 'jsonc-parser';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findCheckout, foldersUpFrom, readText } from '#core/kernel/disk/checkout.ts';
import { markedBlock, ownFile, type FileEdit } from '../setup/edits.ts';
import { isHookCommand } from '../setup/hook-commands.ts';
import { jsonSettings, type SettingsEntry } from '../setup/json-settings.ts';
import { mcpServer, mcpServers, type McpServer } from '../setup/mcp-server.ts';
import { hasPosixShell } from '../setup/system-shell.ts';
import type { Fields, HookEvent } from './adapter.ts';
import { fieldsAt, firstText, listIn } from './fields.ts';

// The parts from which adapters make their hosts' files.

const instruction = `## Telar

If the \`telar\` command or its MCP tools are available, this project's work and rules are kept there.
Do as Telar says at the start of the session. If it has said nothing, run \`telar prime\`, or call the tool \`work_start\`
before you change anything and \`work_close\` when you are done. \`telar prime\` says more.`;

/** Seconds. Before a tool the hook refuses by itself well within this, and a stop may run the rules' checks. */
export function timeoutOf(kind: HookEvent['kind'] | undefined): number {
  if (kind === 'stop') return 600;
  return kind === 'end' ? 3 : 30;
}

/** One hook, in a group of its own, as Claude Code and those that follow it nest them. */
export function groupedHook(event: string, hook: object, group: object = {}): SettingsEntry {
  return {
    within: ['hooks', event],
    value: { ...group, hooks: [{ type: 'command', ...hook }] },
    find: ourHookIn,
  };
}

/** The whole group, unless the user has put hooks of their own in it. */
function ourHookIn(group: Node): Node | undefined {
  const hooks = findNodeAtLocation(group, ['hooks'])?.children ?? [];
  const ours = hooks.find(isOurHook);
  return ours && hooks.length === 1 ? group : ours;
}

export function isOurHook(hook: Node): boolean {
  return isHookCommand(findNodeAtLocation(hook, ['command'])?.value);
}

/** A host finds nothing in a missing or broken file either. */
function settingsOf(text: string | undefined): Fields {
  const errors: [] = [];
  const settings: unknown = parse(text?.trim() ?? '', errors, { allowTrailingComma: true });
  return errors.length === 0 ? fieldsAt(settings) : {};
}

export const settingsIn = (file: string): Fields => settingsOf(readText(file));

export function commandFor(event: string): (text: string) => string | undefined {
  return (text) =>
    listIn(fieldsAt(settingsOf(text), 'hooks')[event])
      .flatMap((entry) => [entry, ...listIn(entry.hooks)])
      .map((hook) => firstText(hook, 'command', hasPosixShell ? 'bash' : 'powershell'))
      .find(isHookCommand);
}

/** For a host that looks for its file in each folder up to the top of the checkout. */
export function upToTheTop(path: string): (folder: string) => string[] {
  return (folder) => {
    const top = findCheckout(folder)?.tree ?? folder;
    return foldersUpFrom(folder).flatMap((each) => (each.length < top.length ? [] : join(each, path)));
  };
}

/**
 * `entryFor` spells a server as the host does. One that setup wrote on another system is replaced, since it would not
 * start here. One of that name that is started in any other way is the user's.
 */
export function serverEntry(within: string, entryFor: (server: McpServer) => Fields): SettingsEntry {
  const isStartedAs = (node: Node, server: McpServer): boolean => {
    const [found, written] = [fieldsAt(getNodeValue(node)), entryFor(server)];
    return isDeepStrictEqual([found.command, found.args], [written.command, written.args]);
  };
  return {
    within: [within],
    key: 'telar',
    value: entryFor(mcpServer),
    find: ({ children: [key, node] = [] }) =>
      key?.value === 'telar' && node && mcpServers.some((each) => isStartedAs(node, each)) ? node : undefined,
    isOutdated: (node) => !isStartedAs(node, mcpServer),
  };
}

export const usualServer = serverEntry('mcpServers', (server) => server);
export const mcpSettings = (path: string): FileEdit => jsonSettings(path, [usualServer]);

export function instructionIn(path: string): FileEdit {
  return { ...markedBlock(path, (word) => `<!-- ${word} -->`, instruction), isProse: true };
}

export function instructionFile(path: string, frontMatter = ''): FileEdit {
  return { ...ownFile(path, `${frontMatter}${instruction}\n`, '`telar prime` says more.'), isProse: true };
}
