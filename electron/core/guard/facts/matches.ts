import { readFileSync, statSync } from 'node:fs';
import { createContext, Script, type Context } from 'node:vm';
import type { Sought } from '#shared/commands/reading.ts';

const largestFile = 256 * 1024;
const longestPattern = 2000;
const mostFiles = 200;
const mostMilliseconds = 250;

const namedClasses: Record<string, string | undefined> = {
  alpha: 'A-Za-z',
  alnum: 'A-Za-z\\d',
  digit: '\\d',
  lower: 'a-z',
  upper: 'A-Z',
  space: '\\s',
};

/** Where the programs disagree on a token, it stands for all that any of them takes it for. */
const loosened: Record<string, string | undefined> = {
  '^': '(?:^|\\^)',
  $: '(?:$|\\$)',
  '\\d': '[\\dd]',
  '\\<': '(?:\\b|<)',
  '\\>': '(?:\\b|>)',
};

function translateToken(token: string, syntax: Sought['syntax']): string | undefined {
  if (syntax === 'basic' && /^\\?[(){}|+?]$/.test(token))
    return token.length === 1 ? `\\${token}` : token.slice(1);
  if (token.startsWith('[')) {
    const inside = token
      .slice(1, -1)
      .replaceAll(/\[:(\w+):\]/g, (whole, name: string) => namedClasses[name] ?? whole);
    return /^\^?$|[[\]]|&&|--|~~/.test(inside) || token.includes('\\') ? undefined : `[${inside}]`;
  }
  return loosened[token] ?? (/^\\([^\W_wWsSbB]|[`'])$/.test(token) ? undefined : token);
}

/** As a JavaScript pattern. Undefined for what the two languages might read differently. */
function translate(pattern: string, syntax: Sought['syntax']): string | undefined {
  if (syntax === 'fixed') return pattern.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const tokens = pattern.match(/\[\^?\]?(?:\[:\w+:\]|[^\][])*\]|\\.|./gs) ?? [];
  const translated = tokens.map((token) => translateToken(token, syntax));
  const source = translated.join('');
  const isDoubtful = /(?<!\\)(\(\?(?!:)|\{(?!\d+(,\d*)?\}))/.test(source);
  return isDoubtful || translated.includes(undefined) ? undefined : source;
}

const matching = new Script('lines.some(RegExp.prototype.test, new RegExp(source, flags))');
let context: Context | undefined;

/** Tries the searches of one command on private files. The patterns are an agent's, so together they get a fixed time. */
export class SearchTrial {
  #files = mostFiles;
  #milliseconds = mostMilliseconds;

  /** True also whenever it cannot tell. */
  mayFind({ patterns, syntax, ignoresCase }: Sought, file: string): boolean {
    if (--this.#files < 0 || patterns.join('|').length > longestPattern) return true;
    const sources = patterns.map((pattern) => translate(pattern, syntax));
    if (sources.includes(undefined)) return true;
    try {
      if (statSync(file).size > largestFile) return true;
      const text = readFileSync(file, 'utf8');
      // It is UTF-16, which each program decodes in its own way. A binary key store is searched as it is.
      if (/^\uFFFD{0,2}\0?([^\0]\0){2}/.test(text)) return true;
      return this.#matches(
        sources.join('|'),
        ignoresCase ? 'is' : 's',
        text.replace(/\r?\n$/, '').split(/\r?\n/),
      );
    } catch {
      // The file is unreadable, the pattern is invalid, or the time is up.
      return true;
    }
  }

  #matches(source: string, flags: string, lines: string[]): boolean {
    if (this.#milliseconds < 1) return true;
    context = Object.assign(context ?? createContext(), { source, flags, lines });
    const start = performance.now();
    try {
      return matching.runInContext(context, { timeout: Math.floor(this.#milliseconds) }) === true;
    } finally {
      this.#milliseconds -= performance.now() - start;
      context.lines = [];
    }
  }
}
