import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { FileEdit, Theirs } from './edits.ts';
import { append, insideOf, parseSettings, withInside, without } from './json-text.ts';

/** One thing that Telar puts in a host's settings. */
export interface SettingsEntry {
  /** The keys that lead to its object or list. */
  within: string[];
  /** Absent for an entry of a list. */
  key?: string;
  value: unknown;
  /** The part of a member of that object or list that is this entry, in any of its versions. */
  find(member: Node): Node | undefined;
  /** For an entry with a key, which is otherwise left as it is found. */
  isOutdated?(found: Node): boolean;
  /** Set where the user may have written the very same. */
  name?: string;
}

const blankFile = 'blank file';

export function jsonSettings(path: string, entries: SettingsEntry[]): FileEdit {
  const containers = entries
    .flatMap(({ within }) => within.map((_, depth) => within.slice(0, depth + 1)))
    .sort((one, other) => other.length - one.length);
  return {
    path,
    add: (text) => entries.reduce(withEntry, text.trim() === '' ? '{}\n' : text),

    survey(text) {
      if (text.trim() === '') return text === '' ? {} : { [blankFile]: text };
      const empty = [...containers, []].flatMap((keys) => {
        const container = nodeAt(text, keys);
        if (container?.children?.length !== 0) return [];
        const inside = insideOf(text, container);
        return [[pointerTo(keys), inside.trim() === '' ? inside : '']];
      });
      // Where Telar has been before, the entries that are there are its own.
      const isConnected = entries.some((entry) => entry.name === undefined && found(text, entry));
      const same = entries.flatMap((entry) => (!isConnected && found(text, entry) ? [[entry.name, '']] : []));
      return Object.fromEntries([...empty, ...same]) as Theirs;
    },

    remove(text, theirs) {
      if (text.trim() === '') return text;
      const ours = entries.filter(({ name }) => name === undefined || theirs[name] === undefined);
      if (!entries.some((entry) => entry.name === undefined && found(text, entry)) && !holdsAll(text, ours))
        return text;
      const stripped = ours.reduce(withoutEntry, text);
      return [...containers, []].reduce((rest, keys) => tidied(rest, keys, theirs), stripped);
    },
  };
}

/** The permissions that are left after someone took the hooks out by hand are still Telar's, if all are there. */
function holdsAll(text: string, entries: SettingsEntry[]): boolean {
  const named = entries.filter(({ name }) => name !== undefined);
  return named.length > 0 && named.every((entry) => found(text, entry));
}

function pointerTo(keys: string[]): string {
  return `/${keys.join('/')}`;
}

function nodeAt(text: string, keys: string[]): Node | undefined {
  return findNodeAtLocation(parseSettings(text), keys);
}

function found(text: string, entry: SettingsEntry): Node | undefined {
  const members = nodeAt(text, entry.within)?.children ?? [];
  return members.map((member) => entry.find(member)).find((part) => part !== undefined);
}

function withEntry(text: string, entry: SettingsEntry): string {
  const { within, key, value } = entry;
  let container = parseSettings(text);
  for (const [depth, name] of within.entries()) {
    const next = findNodeAtLocation(container, [name]);
    if (next === undefined) {
      const innermost: unknown = key === undefined ? [value] : { [key]: value };
      const nested = within.slice(depth + 1).reduceRight((inner, outer) => ({ [outer]: inner }), innermost);
      return append(text, container, name, nested);
    }
    const isList = key === undefined && depth === within.length - 1;
    if (next.type !== (isList ? 'array' : 'object'))
      throw new TelarError(
        'invalid',
        say(isList ? 'hosts.notAList' : 'hosts.notAnObject', { field: within.slice(0, depth + 1).join('.') }),
      );
    container = next;
  }
  const present = found(text, entry);
  if (present !== undefined && entry.isOutdated?.(present)) return withEntry(without(text, present), entry);
  if (key !== undefined)
    return findNodeAtLocation(container, [key]) ? text : append(text, container, key, value);
  if (present === undefined) return append(text, container, key, value);
  const isCurrent = JSON.stringify(getNodeValue(present)) === JSON.stringify(value);
  return isCurrent ? text : withEntry(without(text, present), entry);
}

function withoutEntry(text: string, entry: SettingsEntry): string {
  const present = found(text, entry);
  return present === undefined ? text : withoutEntry(without(text, present), entry);
}

/** An object or list that is left empty goes, unless it was there before. So does the file. */
function tidied(text: string, keys: string[], theirs: Theirs): string {
  const container = nodeAt(text, keys);
  if (container?.children?.length !== 0 || insideOf(text, container).trim() !== '') return text;
  const inside = theirs[pointerTo(keys)];
  if (inside !== undefined) return withInside(text, container, inside);
  return keys.length === 0 ? (theirs[blankFile] ?? '') : without(text, container);
}
