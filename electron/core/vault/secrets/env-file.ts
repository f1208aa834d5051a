import { readFile } from 'node:fs/promises';
import { codeOf, requirePath, textOf } from '#core/kernel/disk/user-file.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';

export interface EnvFile {
  values: Map<string, string>;
  /** They name lines and variables, and never quote the file. */
  warnings: string[];
}

const assignment = /[ \t]*(?:export[ \t]+)?(\w[\w.-]{0,199})[ \t]*=/y;
const quoted = /[ \t]*(?:"((?:[^"\\]|\\[^])*)"|'([^']*)'|`([^`]*)`)[ \t]*(?:#[^\n]*)?(?=\n|$)/y;
const escapes: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\', $: '$' };

export async function readEnvFile(path: string): Promise<EnvFile> {
  const found = await requirePath(path);
  if (!found.isFile()) throw new TelarError('invalid', `${path} is a folder.`, 'Name the .env file in it.');
  if (found.size > limits.envFileBytes)
    throw new TelarError('too_large', `${path} is larger than 1 MiB.`, 'Check that it is the .env file.');
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new TelarError('invalid', `${path} cannot be read (${codeOf(error)}).`, 'Check its permissions.');
  });
  const text = textOf(bytes);
  if (text !== undefined && !text.includes('\0')) return parseEnv(text);
  throw new TelarError('invalid', `${path} is not UTF-8 text.`, 'Save it as UTF-8.');
}

/** Node's own parser cuts a value at any `#` and passes over a broken line in silence: a wrong secret, unnoticed. */
export function parseEnv(source: string): EnvFile {
  const text = source.replaceAll(/\r\n?/g, '\n');
  const values = new Map<string, string>();
  const warnings: string[] = [];
  for (let at = 0, line = 1; at < text.length;) {
    const { name, value, fault, end } = readEntry(text, at);
    if (fault !== undefined) warnings.push(`Line ${line}: ${fault}.`);
    if (name !== undefined && value !== undefined) {
      if (values.has(name))
        warnings.push(`Line ${line}: ${name} is given again, and this later value is used.`);
      values.set(name, value);
    }
    line += text.slice(at, end).split('\n').length;
    at = end + 1;
  }
  return { values, warnings };
}

function readEntry(text: string, at: number): { name?: string; value?: string; fault?: string; end: number } {
  const lineBreak = text.indexOf('\n', at);
  const end = lineBreak === -1 ? text.length : lineBreak;
  if (/^\s*(#|$)/.test(text.slice(at, end))) return { end };
  assignment.lastIndex = at;
  const name = assignment.exec(text)?.[1];
  if (name === undefined) return { end, fault: 'it is not NAME=value, and was skipped' };

  const rest = text.slice(assignment.lastIndex, end);
  if (!/^\s*["'`]/.test(rest)) return { end, ...checked(name, rest.replace(/\s#.*/s, '').trim(), true) };
  quoted.lastIndex = assignment.lastIndex;
  const [whole, double, single, backticked = ''] = quoted.exec(text) ?? [];
  if (whole === undefined)
    return { end, fault: `the quotes of ${name} do not enclose its value, so it was skipped` };
  const unescaped = double?.replaceAll(/\\(.)/g, (escape, character: string) => escapes[character] ?? escape);
  return { end: quoted.lastIndex, ...checked(name, unescaped ?? single ?? backticked, single === undefined) };
}

function checked(
  name: string,
  value: string,
  expands: boolean,
): { name?: string; value?: string; fault?: string } {
  if (value === '') return { fault: `${name} is empty, and was skipped` };
  if (Buffer.byteLength(value) > limits.textBytes)
    return { fault: `${name} is longer than 256 KiB, and was skipped` };
  const refers = expands && /\$\{\w/.test(value);
  return {
    name,
    value,
    fault: refers ? `${name} refers to another variable, and is taken as it is written` : undefined,
  };
}
