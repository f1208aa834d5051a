import { shellWord } from '../../shell-words.ts';
import { opaque, translateCommand } from './commands.ts';
import { asPath, decode, literal, variableName, type Word } from './words.ts';

const token = /(?:'[^'\n]*'|"[^"\n]*"|@\{\w*\}|[^\s;|&(){}>,])+|[;|&(){}\n]|>+/g;

function decodeAnyhow(source: string): Word {
  try {
    return decode(source);
  } catch {
    return literal(source);
  }
}

/** For what the parser cannot read: a write, and besides it each command that can be made out between separators. */
export function translateLoosely(source: string): string {
  const commands: string[][] = [[]];
  for (const [word] of source.matchAll(token)) {
    if (/^[;|&(){}\n]$/.test(word)) commands.push([]);
    else if (word.startsWith('>')) commands.push(['>']);
    else commands.at(-1)?.push(word);
  }
  const madeOut = commands.flatMap(([first, ...rest]) => {
    if (first === undefined) return [];
    if (first === '>')
      return rest[0] === undefined || /^\$null$/i.test(rest[0]) ? [] : `: > ${asPath(decodeAnyhow(rest[0]))}`;
    const variable = /^\$(env:\w+)\s*\+?=/i.exec([first, ...rest].join(' '))?.[1];
    if (variable) return `export ${variableName(variable)}="\${value}"`;
    const args = rest.map((word) => [decodeAnyhow(word)]);
    // A keyword of bash would swallow the commands after it.
    const name = /^(if|else|while|until|for|do|function|case)$/i.test(first)
      ? literal('powershell')
      : decodeAnyhow(first);
    return translateCommand(name, args, 'nothing').bash;
  });
  return [opaque([shellWord(source)]), ...madeOut].join('; ');
}
