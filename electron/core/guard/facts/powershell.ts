import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type * as TreeSitter from 'web-tree-sitter';
import { translate, type Parse } from '#shared/commands/powershell/translate.ts';
import { Unreadable } from '#shared/commands/powershell/words.ts';
import type { Attempted } from './survey.ts';

const longestParsed = 64 * 1024;
const longestTranslated = 256 * 1024;
const mostNodes = 10_000;
const mostProgressReports = 5000;

/** PowerShell takes typographic quotes and dashes for plain ones, and the grammar does not. */
const withPlainMarks = (source: string): string =>
  source
    .replaceAll(/[‘-‛]/g, "'")
    .replaceAll(/[“-„]/g, '"')
    .replaceAll(/(?<=\s)[–-―](?=\w)/g, '-');

const stringOrComment = String.raw`@'\s[^]*?(?:\n'@|$)|@"\s[^]*?(?:\n"@|$)|'[^']*'|"(?:\x60[^]|[^"\x60])*"|<#[^]*?(?:#>|$)|(?<!\S)#.*|\x60[^]`;
const bare = String.raw`[^\s;|&(){}<>,'"\x60]`;
const quoted = String.raw`'[^']*'|"(?:(?!\$\()[^"\x60])*"`;
const awkwardWord = new RegExp(
  String.raw`${stringOrComment}|(?<=^|[\s;|&({])((?:--(?!%)|-\w+[=.]|[\w.~$:]*[\\/]|[A-Za-z.*]${bare}*,)(?:${bare}|,|${quoted})*)`,
  'g',
);

/**
 * The grammar fails on everyday arguments such as `--format=%h`, `--` and `$HOME\.ssh`. It is shown a plain word of the
 * same length in their place, and the words themselves are taken from the source.
 */
const masked = (source: string): string =>
  source.replaceAll(awkwardWord, (whole, word?: string) => (word ? 'x'.repeat(word.length) : whole));

async function loadParser(): Promise<Parse> {
  // V8's optimising compiler takes 2 GB for the grammar's lexer, which is fast enough without it.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  const require = createRequire(import.meta.url);
  const { Parser, Language } = require('web-tree-sitter') as typeof TreeSitter;
  await Parser.init();
  const grammar = await Language.load(require.resolve('tree-sitter-powershell/tree-sitter-powershell.wasm'));
  const parser = new Parser().setLanguage(grammar);
  return (source, visit) => {
    if (source.length > longestParsed) throw new Unreadable();
    let reports = 0;
    parser.reset();
    const tree = parser.parse(`${masked(source)}\n`, null, {
      progressCallback: () => ++reports > mostProgressReports,
    });
    try {
      if (!tree || tree.rootNode.hasError || tree.rootNode.descendantCount > mostNodes)
        throw new Unreadable();
      return visit(tree.rootNode);
    } finally {
      tree?.delete();
    }
  };
}

let loading: Promise<Parse> | undefined;

/** A PowerShell command is judged and approved in the form of a bash one. The parser is loaded for the first that comes. */
export async function inBash<Question extends Attempted>(question: Question): Promise<Question> {
  const { shell, command } = question;
  // The reader refuses a longer one unread, in any language.
  if (shell !== 'powershell' || command === undefined || command.length > longestTranslated) return question;
  loading ??= loadParser();
  return { ...question, shell: 'bash', command: translate(withPlainMarks(command), await loading) };
}
