import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml } from 'smol-toml';

/** Telar's part of one file. Each function takes the text, empty for no file, and throws if it cannot parse it. */
export interface FileEdit {
  path: string;
  add(text: string): string;
  /** Returns the empty text when nothing else was in the file. */
  remove(text: string): string;
}

export type Settings = Record<string, unknown>;

export function ownFile(path: string, content: string): FileEdit {
  return { path, add: () => content, remove: () => '' };
}

/** A block between two marker lines, at the end of a file whose other lines stay as they are. */
export function markedBlock(path: string, marker: (word: string) => string, content: string): FileEdit {
  const [begin, end] = [marker('telar:begin'), marker('telar:end')];
  const split = (text: string): [before: string, after: string] | undefined => {
    const [from, to] = [text.indexOf(begin), text.indexOf(end)];
    if (from === -1 && to === -1) return undefined;
    if (from === -1 || to < from) throw new Error(`it has only one of the lines "${begin}" and "${end}"`);
    return [text.slice(0, from), text.slice(to + end.length).replace(/^\n/, '')];
  };
  return {
    path,
    add(text) {
      const [before, after] = split(text) ?? [text && `${text.replace(/\n?$/, '\n')}\n`, ''];
      return `${before}${begin}\n${content}\n${end}\n${after}`;
    },
    remove(text) {
      const parts = split(text);
      return parts === undefined ? text : parts[0].replace(/\n\n$/, '\n') + parts[1];
    },
  };
}

/** TOML is edited as text, which keeps its comments, and parsed before and after. */
export function tomlBlock(path: string, content: string): FileEdit {
  const block = markedBlock(path, (word) => `# ${word}`, content);
  const parsed = (text: string): string => {
    parseToml(text);
    return text;
  };
  return { ...block, add: (text) => parsed(block.add(parsed(text))) };
}

/** `strip` takes Telar's entries out of the settings, and `fill` puts them in. */
export function jsonSettings(
  path: string,
  strip: (settings: Settings) => void,
  fill: (settings: Settings) => void,
): FileEdit {
  const rewrite = (text: string, change: (settings: Settings) => void): string => {
    const before = asObject(text.trim() === '' ? {} : JSON.parse(text), 'the file');
    const after = structuredClone(before);
    change(after);
    if (isDeepStrictEqual(before, after)) return text;
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    return Object.keys(after).length === 0 ? '' : `${JSON.stringify(after, undefined, indent)}\n`;
  };
  return { path, add: (text) => rewrite(text, fill), remove: (text) => rewrite(text, strip) };
}

/** Changes the value at `keys`, making the objects above it. Whatever that leaves empty is taken out. */
export function updateAt(
  settings: Settings,
  [key = '', ...deeper]: string[],
  update: (value: unknown) => unknown,
): void {
  const before = settings[key];
  let value: unknown;
  if (deeper.length === 0) value = update(before);
  else {
    value = { ...asObject(before ?? {}, key) };
    updateAt(value as Settings, deeper, update);
  }
  if (isDeepStrictEqual(value, before)) return;
  if (value === undefined || Object.keys(value as object).length === 0) delete settings[key];
  else settings[key] = value;
}

export function asList(value: unknown, name: string): unknown[] {
  if (value === undefined || Array.isArray(value)) return value ?? [];
  throw new Error(`${name} is not a list`);
}

function asObject(value: unknown, name: string): Settings {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Settings;
  throw new Error(`${name} is not a JSON object`);
}
