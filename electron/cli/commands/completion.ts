import { PlainError } from '#shared/errors.ts';
import { findOperation, flagOf, nouns, operationNames, verbsOf } from '../manifest.ts';
import { print } from '../output/print.ts';

// Each script asks the command, so that it stays true across upgrades. Where that has nothing, files are offered.
const scripts = new Map(
  Object.entries({
    bash: `_telar() { COMPREPLY=($(compgen -W "$(telar completion -- "\${COMP_WORDS[@]:1:COMP_CWORD}")" -- "$2")); }
complete -o default -F _telar telar`,
    zsh: `_telar() { compadd -- $(telar completion -- "\${(@)words[2,CURRENT]}") || _files; }
compdef _telar telar`,
    fish: `complete -c telar -a '(telar completion -- (commandline -opc)[2..] (commandline -ct; or echo))'`,
  }),
);

type Commands = ReadonlyMap<string, { usage: string }>;

export function complete([shell = '', ...words]: string[], commands: Commands): Promise<number> {
  const script = shell === '--' ? candidates(words, commands).join('\n') : scripts.get(shell);
  if (script === undefined)
    throw new PlainError('invalid', 'Name a shell.', 'telar completion bash|zsh|fish');
  return Promise.resolve(print(script));
}

/** The last word is the one being typed. */
function candidates(words: string[], commands: Commands): string[] {
  const [first = '', second = ''] = words;
  const isFlag = words.at(-1)?.startsWith('-');
  if (words.length <= 1) return [...new Set([...commands.keys(), ...nouns()])];
  const usage = commands.get(first)?.usage ?? '';
  if (words.length === 2 && !isFlag) {
    const alternatives = /^\S+ (\w+(?:\|\w+)+)/.exec(usage)?.[1]?.split('|') ?? [];
    return first === 'call' ? operationNames() : [...verbsOf(first), ...alternatives];
  }

  const operation = findOperation(`${first}.${second}`);
  if (operation === undefined) return isFlag ? [...(usage.match(/--[\w-]+/g) ?? []), '--json', '--help'] : [];
  const fields = operation.fields.filter(({ name }) => !operation.hidden?.includes(name));
  if (isFlag) return [...fields.map(({ name }) => `--${flagOf(name)}`), '--owner', '--json', '--help'];
  const flagged = fields.find(({ name }) => `--${flagOf(name)}` === words.at(-2));
  const positional = fields.find(({ name }) => name === operation.positional?.[words.length - 3]);
  return (flagged ?? positional)?.choices ?? [];
}
