import { resolve } from 'node:path';
import type { ParseArgsOptionsConfig } from 'node:util';
import type { FieldDescription, OperationDescription } from '#shared/describe-operations.ts';
import { PlainError } from '#shared/errors.ts';
import { ownerFlags, parseFlags } from './flags.ts';
import { commandOf, flagOf } from './manifest.ts';
import { readRestOfInput } from './terminal.ts';

export interface Invocation {
  json: boolean;
  asOwner: boolean;
  pinFromStdin: boolean;
  /** Call it once the PIN has been read, which comes first on standard input. */
  readInput(): Promise<Record<string, unknown>>;
}

/** Lists whose entries never hold a comma, so that `--labels a,b` is two. */
const commaSeparated = new Set(['labels', 'hosts', 'secrets', 'paths', 'actions', 'ids', 'columns']);

/** Fields that never hold the word, so that `--project null` is JSON's null. Neither does a number. */
const clearable = new Set(['project', 'due', 'notBefore', 'origin', 'environment', 'profile', 'url']);

export function parseInvocation(name: string, operation: OperationDescription, args: string[]): Invocation {
  const fields = operation.fields.filter((field) => !operation.hidden?.includes(field.name));
  const options: ParseArgsOptionsConfig = { ...ownerFlags };
  for (const field of fields) {
    const type = field.kind === 'boolean' ? 'boolean' : 'string';
    for (const flag of spellings(field, fields)) options[flag] = { type, multiple: true };
  }
  const byPosition = (operation.positional ?? []).flatMap((wanted) =>
    fields.filter((field) => field.name === wanted),
  );
  const { values, positionals } = parseFlags(
    commandOf(name),
    withSwitchesSet(args, options),
    options,
    Infinity,
  );
  const flags = values as Record<string, (string | boolean)[] | undefined>;

  const given = new Map(
    fields.map((field) => [field, spellings(field, fields).flatMap((flag) => flags[flag] ?? [])]),
  );
  for (const field of byPosition) {
    if (given.get(field)?.length === 0) given.set(field, positionals.splice(0, field.many ? Infinity : 1));
  }
  if (positionals.length > 0) {
    const order = byPosition.map((field) => field.name).join(', ') || 'nothing';
    const message = `Unexpected argument '${positionals[0]}'. By position it takes ${order}; the rest are flags, and a text of several words goes in quotes.`;
    throw new PlainError('invalid', message, `${commandOf(name)} --help`);
  }

  return {
    json: values.json === true,
    asOwner: flags.owner !== undefined || flags['pin-stdin'] !== undefined,
    pinFromStdin: flags['pin-stdin'] !== undefined,
    async readInput() {
      const input: Record<string, unknown> = {};
      for (const [field, words] of given) {
        if (words.length === 0) continue;
        const texts = words.length === 1 && words[0] === '-' ? [await readRestOfInput()] : words;
        const value = valueOf(field, texts);
        input[field.name] = operation.paths?.includes(field.name) ? resolve(String(value)) : value;
      }
      return input;
    },
  };
}

/** Scripts also spell a switch with its value, as JSON does: `--always false`, `--always=true`. */
function withSwitchesSet(args: string[], options: ParseArgsOptionsConfig): string[] {
  const rest = [...args];
  const read: string[] = [];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    if (arg === '--') return [...read, arg, ...rest];
    const [, flag = '', joined] = /^--([^=]+)(?:=(true|false))?$/.exec(arg) ?? [];
    const isSwitch = options[flag]?.type === 'boolean' && !(flag in ownerFlags);
    const value = joined ?? (isSwitch && /^(true|false)$/.test(rest[0] ?? '') ? rest.shift() : undefined);
    if (isSwitch) read.push(value === 'false' ? `--no-${flag}` : `--${flag}`);
    else read.push(arg);
  }
  return read;
}

/** A list may be given an entry at a time, in the singular, unless another field has that name. */
function spellings({ name, many }: FieldDescription, all: FieldDescription[]): string[] {
  const singular = many && name.endsWith('s') ? name.slice(0, -1) : name;
  const isTaken = all.some((other) => other.name === singular);
  return [...new Set([flagOf(name), name, ...(isTaken ? [] : [flagOf(singular)])])];
}

function valueOf(field: FieldDescription, words: (string | boolean)[]): unknown {
  if (field.many) return words.flatMap((word) => entriesOf(field, String(word)));
  if (words.length > 1) throw new PlainError('invalid', `--${flagOf(field.name)} is given more than once.`);
  return typeof words[0] === 'string' ? scalarOf(field, words[0]) : words[0];
}

function entriesOf(field: FieldDescription, word: string): unknown[] {
  if (field.kind === 'json' || /^\[\s*(["\d].*)?\]$/s.test(word))
    return [parseJson(`--${flagOf(field.name)}`, word)].flat();
  // A comma inside braces belongs to a glob.
  const isList = field.kind === 'number' || commaSeparated.has(field.name);
  return (isList ? word.split(/,(?![^{]*\})/) : [word]).map((entry) => scalarOf(field, entry));
}

function scalarOf({ name, kind }: FieldDescription, word: string): unknown {
  if (word === 'null' && (kind === 'number' || clearable.has(name))) return null;
  if (kind === 'json') return parseJson(`--${flagOf(name)}`, word);
  if (kind !== 'number') return word;
  if (word.trim() !== '' && Number.isFinite(Number(word))) return Number(word);
  throw new PlainError('invalid', `--${flagOf(name)} takes a number, not '${word}'.`);
}

export function parseJson(what: string, text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw new PlainError(
      'invalid',
      `${what} is not valid JSON.`,
      `Put it in single quotes, with its names in double ones: '{"id": "work-1"}'`,
    );
  }
}
