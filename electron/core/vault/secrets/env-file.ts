import { parse } from 'dotenv';
import { readFile } from 'node:fs/promises';
import { requirePath, textOf } from '#core/kernel/disk/user-file.ts';
import { causeOf, TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import { secretName } from '#shared/operations/vault/secrets.ts';
import type { Message } from '#shared/wording.ts';

export interface EnvFile {
  values: Map<string, string>;
  /** They give the number of a line and never its text, which may be part of a key. */
  warnings: Message[];
}

const mostWarnings = 20;
/** The default parser reads the same values, but takes quadratic time over blank lines. */
const fast = { fast: true };

export async function readEnvFile(path: string): Promise<EnvFile> {
  const found = await requirePath(path);
  if (!found.isFile()) throw new TelarError('invalid', say('vault.envIsFolder', { path }));
  if (found.size > limits.envFileBytes) throw new TelarError('too_large', say('vault.envTooLarge', { path }));
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new TelarError('invalid', say('kernel.unreadable', { path, cause: causeOf(error) }));
  });
  const text = textOf(bytes);
  if (text !== undefined && !text.includes('\0')) return parseEnv(text);
  throw new TelarError('invalid', say('vault.envNotText', { path }));
}

/** The values are dotenv's, as the app reads them. dotenv passes over a faulty line in silence, so those are sought. */
export function parseEnv(text: string): EnvFile {
  const lines = text.split(/\r\n?|\n/);
  if (lines.length > limits.envFileLines) {
    const message = say('vault.envTooLong', { envFileLines: limits.envFileLines });
    throw new TelarError('too_large', message);
  }
  const read = new Map(Object.entries(parse(text, fast)));
  const continuations = new Set([...read.values()].flatMap((value) => value.split('\n').slice(1)));
  const values = new Map<string, string>();
  const warnings: Message[] = [];
  let unquotedKeyEnd = -1;

  for (const [index, line] of lines.entries()) {
    if (index <= unquotedKeyEnd || /^\s*(#|$)/.test(line)) continue;
    const warn = (fault: Message): number => warnings.push(say('vault.envLine', { line: index + 1, fault }));
    const [name = ''] = Object.keys(parse(line, fast));
    const value = read.get(name);
    if (value === undefined) {
      const isQuoted = continuations.has(line) || continuations.has(line.replace(/["'`]\s*(#.*)?$/, ''));
      if (!isQuoted) warn(say('vault.envNotAnEntry'));
      continue;
    }
    const unfit = whyUnfit(name, value);
    if (unfit !== undefined) {
      warn(say('vault.envSkipped', { unfit }));
      continue;
    }
    if (values.has(name)) warn(say('vault.envRepeated'));
    values.set(name, value);
    const surprise = surpriseIn(line, value);
    if (surprise !== undefined) warn(surprise);
    if (opensKey(value))
      unquotedKeyEnd = lines.findIndex((later, at) => at > index && later.includes('-----END'));
  }
  const untold = warnings.splice(mostWarnings).length;
  if (untold > 0) warnings.push(say('vault.envMoreWarnings', { untold }));
  return { values, warnings };
}

const opensKey = (value: string): boolean => /^["'`]?-----BEGIN [A-Z\d ]+-----$/.test(value);

function whyUnfit(name: string, value: string): Message | undefined {
  // The last line of a key in base64 ends in = or ==, and so reads as a name.
  if (value === '' || value === '=') return say('vault.envNoValue');
  if (!secretName.safeParse(name).success) return say('vault.envBadName');
  return Buffer.byteLength(value) > limits.textBytes ? say('vault.envLongValue') : undefined;
}

/** Where the app reads something other than what the line's author is likely to have meant. */
function surpriseIn(line: string, value: string): Message | undefined {
  if (opensKey(value)) return say('vault.envUnquotedKey');
  if (/^["'`]/.test(value) && line.includes(`=${value}`)) return say('vault.envStrayQuotes');
  if (line.includes(`=${value}#`)) return say('vault.envComment');
  const refers = /\$\{\w/.test(value) && !line.includes(`'${value}'`);
  return refers ? say('vault.envReference') : undefined;
}
