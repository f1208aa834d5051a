import { findNodeAtLocation, getNodeValue, parse, type Node } from 'jsonc-parser';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findCheckout, foldersUpFrom, readText } from '#core/kernel/disk/checkout.ts';
import { markedBlock, ownFile, type FileEdit } from '../setup/edits.ts';
import { isHookCommand, mcpServer } from '../setup/hook-commands.ts';
import { jsonSettings, type SettingsEntry } from '../setup/json-settings.ts';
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
      .map((hook) => firstText(hook, 'command', 'bash'))
      .find(isHookCommand);
}

/** For a host that looks for its file in each folder up to the top of the checkout. */
export function upToTheTop(path: string): (folder: string) => string[] {
  return (folder) => {
    const top = findCheckout(folder)?.tree ?? folder;
    return foldersUpFrom(folder).flatMap((each) => (each.length < top.length ? [] : join(each, path)));
  };
}

/** A server of that name that is started in another way is the user's. */
export function serverEntry(within: string, value: Fields, started = 'args'): SettingsEntry {
  return {
    within: [within],
    key: 'telar',
    value,
    find({ children: [key, server] = [] }) {
      const words = key?.value === 'telar' && server && findNodeAtLocation(server, [started]);
      return words && isDeepStrictEqual(getNodeValue(words), value[started]) ? server : undefined;
    },
  };
}

export const usualServer = serverEntry('mcpServers', mcpServer);
export const mcpSettings = (path: string): FileEdit => jsonSettings(path, [usualServer]);

export function instructionIn(path: string): FileEdit {
  return { ...markedBlock(path, (word) => `<!-- ${word} -->`, instruction), isProse: true };
}

export function instructionFile(path: string, frontMatter = ''): FileEdit {
  return { ...ownFile(path, `${frontMatter}${instruction}\n`, '`telar prime` says more.'), isProse: true };
}
