import { parse } from 'dotenv';
import { readFile } from 'node:fs/promises';
import { codeOf, requirePath, textOf } from '#core/kernel/disk/user-file.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { secretName } from '#shared/operations/vault/secrets.ts';

export interface EnvFile {
  values: Map<string, string>;
  /** They give the number of a line and never its text, which may be part of a key. */
  warnings: string[];
}

const mostWarnings = 20;
/** The default parser reads the same values, but takes quadratic time over blank lines. */
const fast = { fast: true };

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

/** The values are dotenv's, as the app reads them. dotenv passes over a faulty line in silence, so those are sought. */
export function parseEnv(text: string): EnvFile {
  const lines = text.split(/\r\n?|\n/);
  if (lines.length > limits.envFileLines) {
    const message = `The file has more than ${limits.envFileLines} lines.`;
    throw new TelarError('too_large', message, 'Check that it is the .env file, or import it in parts.');
  }
  const read = new Map(Object.entries(parse(text, fast)));
  const continuations = new Set([...read.values()].flatMap((value) => value.split('\n').slice(1)));
  const values = new Map<string, string>();
  const warnings: string[] = [];
  let unquotedKeyEnd = -1;

  for (const [index, line] of lines.entries()) {
    if (index <= unquotedKeyEnd || /^\s*(#|$)/.test(line)) continue;
    const warn = (fault: string): number => warnings.push(`Line ${index + 1}: ${fault}.`);
    const [name = ''] = Object.keys(parse(line, fast));
    const value = read.get(name);
    if (value === undefined) {
      const isQuoted = continuations.has(line) || continuations.has(line.replace(/["'`]\s*(#.*)?$/, ''));
      if (!isQuoted) warn('it is not NAME=value, and was skipped');
      continue;
    }
    const unfit = whyUnfit(name, value);
    if (unfit !== undefined) {
      warn(`${unfit}, and was skipped`);
      continue;
    }
    if (values.has(name)) warn('its name is given again, and the last value is used');
    values.set(name, value);
    const surprise = surpriseIn(line, value);
    if (surprise !== undefined) warn(surprise);
    if (opensKey(value))
      unquotedKeyEnd = lines.findIndex((later, at) => at > index && later.includes('-----END'));
  }
  const untold = warnings.splice(mostWarnings).length;
  if (untold > 0) warnings.push(`There are ${untold} more warnings like these.`);
  return { values, warnings };
}

const opensKey = (value: string): boolean => /^["'`]?-----BEGIN [A-Z\d ]+-----$/.test(value);

function whyUnfit(name: string, value: string): string | undefined {
  // The last line of a key in base64 ends in = or ==, and so reads as a name.
  if (value === '' || value === '=') return 'it gives no value';
  if (!secretName.safeParse(name).success) return 'its name cannot be that of a secret';
  return Buffer.byteLength(value) > limits.textBytes ? 'its value is longer than 256 KiB' : undefined;
}

/** Where the app reads something other than what the line's author is likely to have meant. */
function surpriseIn(line: string, value: string): string | undefined {
  if (opensKey(value)) return 'a key of several lines needs quotes around it, so only its first line is read';
  if (/^["'`]/.test(value) && line.includes(`=${value}`))
    return 'its quotes do not enclose the value, and are read as part of it';
  if (line.includes(`=${value}#`)) return 'a # outside quotes starts a comment, so the value ends there';
  const refers = /\$\{\w/.test(value) && !line.includes(`'${value}'`);
  return refers ? 'it refers to another variable, and is taken as it is written' : undefined;
}
