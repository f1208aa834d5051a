import { kindOfName, looksRandom } from './names.ts';

/** A piece of a longer value that no name marks as secret is worth masking alone from this length on. */
export const shortestPiece = 8;
/** JSON in base64 in JSON is as deep as real key files go. */
const deepest = 4;

export const isArmour = (line: string): boolean => /^-----[A-Z\d ]+-----$/.test(line);

/** What is secret inside a URL, a connection string, a key file or any value of several lines. */
export function secretPartsOf(value: string, depth = 0): string[] {
  if (depth > deepest) return [];
  const text = value.trim();
  const structure = parsedJson(text) ?? parsedJson(fromBase64(text));
  if (structure !== undefined) return partsOfJson(structure, '', depth);
  if (!text.includes('\n')) return partsOfLine(text);
  return text.split('\n').flatMap((line) => partsOfFileLine(line.trim(), depth));
}

function partsOfField(name: string, value: string, depth: number): string[] {
  const kind = kindOfName(name);
  const isSecret = kind === 'secret' || (kind === 'unknown' && looksRandom(value, 12));
  return [...(isSecret ? [value] : []), ...secretPartsOf(value, depth + 1)];
}

function partsOfJson(structure: object, name: string, depth: number): string[] {
  const parts: string[] = [];
  const fields: [string, unknown][] = [[name, structure]];
  for (const [field, held] of fields) {
    if (typeof held === 'string' || typeof held === 'number')
      for (const part of partsOfField(field, String(held), depth)) parts.push(part);
    else if (typeof held === 'object' && held !== null)
      for (const [key, inner] of Object.entries(held))
        fields.push([Array.isArray(held) ? field : key, inner]);
  }
  return parts;
}

/** A log may put a prefix before each line, so each is sought alone, unless it only lays the file out. */
function partsOfFileLine(line: string, depth: number): string[] {
  const [, name, held] = /^(?:- |export )?["']?([\w.-]+)["']? ?(?:: |=(?!=)) *(\S.*)$/.exec(line) ?? [];
  if (name !== undefined && held !== undefined)
    return partsOfField(name, held.replace(/^(["'])(.*)\1,?$/, '$2'), depth);
  const isLayout = isArmour(line) || /^\[.*\]$|^# |:$|^[^\p{L}\p{N}]*$/u.test(line);
  return isLayout || line.length < shortestPiece ? [] : [line, ...partsOfLine(line)];
}

function partsOfLine(line: string): string[] {
  const pairs = line.matchAll(/(?:^|[\s;&?,])([\w.-]{1,64}) ?= ?("[^"]*"|'[^']*'|[^\s;&=][^\s;&]*)/g);
  const named = [...pairs].flatMap(([, name = '', held = '']) =>
    kindOfName(name) === 'secret' ? held.replace(/^(["'])(.*)\1$/, '$2') : [],
  );
  const [, credential] = /(?:^|\s)(?:Bearer|Basic|Token|password) (\S+)$/i.exec(line) ?? [];
  const [, afterUser] = /^[\w.@-]+:(?!\/\/)(\S{8,})$/.exec(line) ?? [];
  const parts = [...named, ...partsOfUrl(line), credential ?? [], afterUser ?? []].flat();
  return parts.flatMap((part) => [part, percentDecoded(part)]);
}

/** Not by `URL`, which refuses a list of hosts and misreads a password that was not encoded. */
function partsOfUrl(url: string): string[] {
  const [, scheme, rest] = /^([\w+:]{1,40}):\/\/(\S+)$/.exec(url) ?? [];
  if (rest === undefined) return [];
  const [, user, password] = /^([^:/]*):(.+)@/.exec(rest) ?? [];
  // As in postgres://postgres:postgres@localhost, where it hides nothing.
  const hidden = password === undefined || password === user || password === scheme ? [] : [password];
  const tokens = rest.split(/[/@:?&=#]/).filter((piece) => !piece.includes('.') && looksRandom(piece, 12));
  return [...hidden, ...tokens];
}

function parsedJson(text: string): object | undefined {
  if (!/^[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text) as object;
  } catch {
    return undefined;
  }
}

/** A key file is often kept in base64, where the opening of a JSON object reads "ey" or "ew". */
function fromBase64(text: string): string {
  try {
    return /^e[wy]/.test(text) ? atob(text) : '';
  } catch {
    return '';
  }
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
