import { shellWord } from '../../shell-words.ts';

/** Text as it will be passed, or a bash expansion that gives it at run time. */
export type Piece = { text: string; isQuoted?: boolean } | { expansion: string };
export type Word = Piece[];

/** The PowerShell holds something that is not understood here. */
export class Unreadable extends Error {}

/** Stands for a value that is known only at run time. */
export const unknownValue: Piece = { expansion: '${value}' };

export const literal = (text: string): Word => [{ text, isQuoted: true }];
export const textOf = (word: Word): string =>
  word.map((piece) => ('text' in piece ? piece.text : piece.expansion)).join('');
export const isKnown = (word: Word): boolean => word.every((piece) => 'text' in piece);

const sameInBash: Record<string, string | undefined> = {
  home: 'HOME',
  'env:userprofile': 'HOME',
  'env:temp': 'TMPDIR',
  'env:tmp': 'TMPDIR',
  pwd: 'PWD',
  _: 'ps_item',
  psitem: 'ps_item',
};

/** PowerShell ignores case, and keeps its own variables apart from those of the environment. */
export function variableName(typed: string): string {
  const name = typed.replaceAll(/^\$\{?|\}$/g, '').toLowerCase();
  if (Object.hasOwn(sameInBash, name)) return sameInBash[name] ?? name;
  const [, drive, bare] = /^(?:(env|global|script|local|private|using):)?([\w?]+)$/.exec(name) ?? [];
  // `${C:\notes.txt}` is the content of that file.
  if (bare === undefined) throw new Unreadable();
  return drive === 'env' ? bare.toUpperCase() : `ps_${bare.replace('?', 'status')}`;
}

const variable = String.raw`\$\{[^}]*\}|\$(?:\w+:(?=\w))?\w+`;
const inQuotes = new RegExp(String.raw`\x60[^]|""|${variable}|[^\x60"$]+|[^]`, 'g');
const inWord = new RegExp(
  String.raw`'(?:[^']|'')*'|"(?:\x60[^]|""|[^"\x60])*"|\x60[^]|${variable}|[^'"\x60$]+|[^]`,
  'g',
);
const escapes: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t' };

function pieceOf(token: string, isQuoted: boolean): Piece {
  if (/^\$(true|false)$/i.test(token)) return { text: token.slice(1).toLowerCase() };
  if (/^\$./.test(token)) return { expansion: `\${${variableName(token)}}` };
  if (token === '`u') throw new Unreadable();
  if (token.startsWith('`')) return { text: escapes[token.slice(1)] ?? token.slice(1), isQuoted: true };
  return { text: token === '""' ? '"' : token, isQuoted };
}

const expand = (text: string): Word => (text.match(inQuotes) ?? []).map((token) => pieceOf(token, true));

/** A word made of bare text, strings and variables, with no command inside it. */
export function decode(source: string): Word {
  const [, quote, body = ''] = /^@(['"])\s*?\n([^]*?)\r?\n?['"]@$/.exec(source) ?? [];
  if (quote) return quote === "'" ? literal(body) : expand(body);
  return (source.match(inWord) ?? []).flatMap((token) => {
    if (/^'./s.test(token)) return literal(token.slice(1, -1).replaceAll("''", "'"));
    return /^"./s.test(token) ? [...literal(''), ...expand(token.slice(1, -1))] : pieceOf(token, false);
  });
}

function spell(word: Word, text: (piece: { text: string; isQuoted?: boolean }) => string): string {
  const pieces = word.filter((piece) => !('text' in piece) || piece.text !== '');
  const spelled = pieces.map((piece, position) => {
    if ('expansion' in piece) return `"${piece.expansion}"`;
    const isHome = position === 0 && /^~($|[\\/])/.test(piece.text);
    return isHome ? `~/${text({ ...piece, text: piece.text.slice(2) })}` : text(piece);
  });
  return spelled.join('') || "''";
}

const withWildcards = (text: string): string => text.replaceAll(/[^*?]+/g, shellWord);

/** As bash spells an argument of a program. */
export const asArgument = (word: Word): string =>
  spell(word, ({ text, isQuoted }) => (isQuoted ? shellWord(text) : withWildcards(text)));

/** A cmdlet expands the wildcards of a path even inside quotes, and never takes one for an option. */
export function asPath(word: Word): string {
  const path = spell(word, ({ text }) =>
    withWildcards(text.replaceAll('\\', '/').replace(/^[\w./]*filesystem::/i, '')),
  );
  return textOf(word).startsWith('-') ? `./${path}` : path;
}
