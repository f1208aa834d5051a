import { shellWord } from '../../shell-words.ts';
import { namesIn } from '../options.ts';
import { lookUp } from '../programs/index.ts';
import { alsoPrograms, cmdlets, viewers } from './cmdlets.ts';
import { bind, type Argument } from './parameters.ts';
import { asArgument, asPath, isKnown, textOf, variableName, type Word } from './words.ts';

/** What one command of a pipeline hands to the next. */
export type Piped = 'nothing' | 'text' | 'files';

export interface Translated {
  bash: string;
  gives: Piped;
}

/** A step that no table knows, and that so counts as a write to whatever it names. */
export const opaque = (words: string[]): string => ['powershell', ...words].join(' ');

/** `Git.exe` and `npm.cmd` are git and npm. */
export function programName(name: Word): string {
  const text = textOf(name);
  return /[\\/]/.test(text) ? text : text.toLowerCase().replace(/\.(exe|cmd)$/, '');
}

/** `Env:NAME` is a path to PowerShell, so the cmdlets for files also change and print variables. */
function onEnvironment(name: string, args: Word[]): string | undefined {
  const path = args.map(textOf).find((text) => /^(-\w+:)?env:/i.test(text));
  if (path === undefined) return undefined;
  if (/^(get-\w+|gci|gi|gc|ls|dir|cat|type|test-path)$/.test(name)) return 'printenv';
  const variable = path.replace(/^.*env:[\\/]?/i, '');
  // A wildcard, or a name that is given apart, may stand for any of them.
  const changed = /^\w+$/.test(variable) ? variableName(`env:${variable}`) : 'TELAR_SESSION';
  return `export ${changed}="\${value}"${args.map(asArgument).join('')}`;
}

/** One PowerShell command as bash. A program keeps its words, so that the tables for bash judge it. */
export function translateCommand(nameWord: Word, args: Argument[], piped: Piped): Translated {
  const typed = programName(nameWord);
  const words = args.map((list) => list.map(asArgument).join(','));
  const isAlias =
    /^(curl|wget)$/i.test(textOf(nameWord)) &&
    words.some((word) => /^-(uri|method|outfile|infile|body)$/i.test(word));
  const name = isAlias ? 'iwr' : typed;
  const isProgram = !isKnown(nameWord) || /\.(exe|cmd)$/i.test(textOf(nameWord));
  const cmdlet = isProgram ? undefined : lookUp(cmdlets, name);
  const asText = (bash: string): Translated => ({ bash, gives: 'text' });

  const environment = (cmdlet ?? /^(set|clear)-item$/.test(name)) && onEnvironment(name, args.flat());
  if (environment) return asText(environment);
  if (
    !isProgram &&
    namesIn(viewers).includes(name) &&
    !(name === 'sort' && /(^| )(-o|--)|[./]\w/.test(words.join(' ')))
  )
    return { bash: `grep -e ${[shellWord(name), ...words].join("' '")}`, gives: piped };
  if (cmdlet) {
    const { values, hasUnknown } = bind(args, cmdlet);
    if (!hasUnknown || !namesIn(alsoPrograms).includes(name)) {
      const known = cmdlet.as({
        has: (parameter) => values.has(parameter),
        words: (parameter) => values.get(parameter) ?? [],
        isFed: piped !== 'nothing',
        isFedFiles: piped === 'files',
      });
      const bash = hasUnknown ? `{ ${opaque([name, ...words])}; ${known.join(' ')}; }` : known.join(' ');
      return { bash, gives: cmdlet.listsFiles ? 'files' : 'text' };
    }
  }
  // To bash these are builtins that do something else, or words of its grammar.
  if (/^(set|mount|time|!|\w+=.*)$/.test(name)) return asText(opaque([shellWord(name), ...words]));
  const program = isKnown(nameWord) ? [{ text: name.replace(/\.exe$/i, '') }] : nameWord;
  // A list reaches a program as one word or as several, depending on its spaces.
  const passed = args.flatMap((list) =>
    textOf(list[0] ?? []).startsWith('-') ? list.map(asArgument).join(',') : list.map(asArgument),
  );
  return asText([asPath(program), ...passed].join(' '));
}
