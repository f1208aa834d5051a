import { parseDocument } from 'yaml';

export interface FrontMatter {
  /** By lower-case name. Every scalar is text, so that the id 4.10 does not become 4.1. */
  fields: Record<string, unknown>;
  body: string;
  /** How many lines come before the body. */
  lines: number;
}

const blockPattern = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** The parser's time grows with the square of the number of fields. */
const longestBlock = 32_000;

/** Undefined when the text does not start with a closed block of fields. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const [whole, block] = blockPattern.exec(text) ?? [];
  if (whole === undefined || block === undefined || block.length > longestBlock) return undefined;
  const fields = block.split(/^(?=["']?\w[\w -]*["']?:)/m).flatMap(readField);
  if (fields.length === 0 && block.trim() !== '') return undefined;
  return {
    fields: Object.fromEntries(fields.map(([name, value]) => [name.toLowerCase(), value])),
    body: text.slice(whole.length),
    lines: whole.split('\n').length - 1,
  };
}

/** People write `assignee: @ana`, `globs: *.ts` and `title: Fix: this`. None is YAML, and each means its text. */
function readField(entry: string): [string, unknown][] {
  const [, name, written] = /^["']?(\w[\w -]*)["']?:(.*)$/s.exec(entry) ?? [];
  if (name === undefined || written === undefined) return [];
  return [[name.trim(), (readYaml(written) ?? { value: readAsWritten(written.trim()) }).value]];
}

function readYaml(written: string): { value: unknown } | undefined {
  const document = parseDocument(`value: ${written}`, { schema: 'failsafe', customTags: ['null'] });
  try {
    return document.errors.length === 0 ? (document.toJS() as { value: unknown }) : undefined;
  } catch {
    return undefined;
  }
}

function readAsWritten(written: string): string | string[] {
  const unquote = (value: string): string => value.trim().replace(/^(["'])(.*)\1$/s, '$2');
  if (/^\[.*\]$/s.test(written)) return written.slice(1, -1).split(',').map(unquote);
  if (written.startsWith('- '))
    return written
      .split(/^[ \t]*- /m)
      .slice(1)
      .map(unquote);
  return unquote(written);
}
