import { shellWord } from '../shell-words.ts';

// What a script given on the command line plainly does, in Python, JavaScript, Ruby, Perl or PHP.

const strings = /("""|'''|["'`])((?:\\[^]|(?!\1)[^\\])*)(?:\1|\\?$)/g;
const mostCalls = 50;

interface Split {
  /** Each string is its number in quotes, so a call that is only quoted is no call. */
  bare: string;
  texts: string[];
}

function split(code: string): Split {
  const texts: string[] = [];
  const bare = code.replaceAll(strings, (_, _quote, text: string) => {
    texts.push(text.replaceAll('\\n', '\n').replaceAll(/\\(["'`\\])/g, '$1'));
    return `"${texts.length - 1}"`;
  });
  return { bare, texts };
}

export const withoutStrings = (code: string): string => code.replaceAll(strings, '""');

const leadingStrings = String.raw`[ (]{0,3}\s{0,40}((?:\[?\s{0,40}[fr]?"\d+"[,\s]{0,40}){1,40})`;
const callOf = (names: string): RegExp => new RegExp(String.raw`\b(?:${names})${leadingStrings}`, 'g');

/** For each such call, the strings that its arguments start with. */
function argumentsOf({ bare, texts }: Split, call: RegExp): string[][] {
  return [...bare.matchAll(call)]
    .slice(0, mostCalls)
    .map(([, list = '']) => [...list.matchAll(/\d+/g)].map(([number]) => texts[Number(number)] ?? ''));
}

const shelling = callOf('system|popen|shell_exec|passthru|execSync|execFileSync|spawnSync');
/** These names mean other things too, in a script that starts no process. */
const spawning = callOf('run|call|check_call|check_output|getoutput|Popen|exec|execFile|spawn');
const removing = callOf(String.raw`rmtree|rm_rf|rm_r|remove_tree|rmSync|rmdirSync|(?:fs|promises|\))\.rm`);
const querying = callOf(
  'execute|executescript|exec|query|run|raw|sql|prepare|text|statement|executeRaw(?:Unsafe)?',
);

/** The shell commands that it runs, and those that would do what it does. */
export function commandsIn(code: string): string[] {
  const parts = split(code.replaceAll(/(?:os\.path\.)?expanduser\(\s*(["'][^"']{1,500}["'])\s*\)/g, '$1'));
  const started = [
    ...argumentsOf(parts, shelling),
    ...(/subprocess|child_process/.test(code) ? argumentsOf(parts, spawning) : []),
  ];
  const asPath = (path: string): string =>
    path.startsWith('~/') ? `~/${shellWord(path.slice(2))}` : shellWord(path);
  return [
    ...started.map(([first = '', ...rest]) => [first, ...rest.map(shellWord)].join(' ')),
    ...argumentsOf(parts, removing).map(([path = '']) => `rm -r -- ${asPath(path)}`),
  ];
}

/** The SQL that it hands to a database's library. */
export function queriesIn(code: string): string[] {
  return argumentsOf(split(code), querying).map(([sql = '']) => sql);
}
