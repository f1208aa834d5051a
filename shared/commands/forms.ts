import { basename } from 'pathe';
import { memoised } from '../memoised.ts';
import { abbreviates } from './options.ts';
import type { SimpleCommand } from './reading.ts';

// A form is how a pack spells a command: `git push -f|--force`, `gcloud ... delete`, `env $`.
// - Its words come in order, after the program, and more may follow. `...` is any words, and `$` is the end.
// - An option, an `-option=value` or a `NAME=value` may stand anywhere.
// - `a|b` is either, and `*` is any text inside one word.

interface Word {
  text: string;
  /** It follows an option, and most programs have no table to say whether that takes a value. */
  mayBeValue: boolean;
}

/** A command as forms are tried on it. */
export interface Spelling {
  program: string;
  words: Word[];
  /** Each by its name, and again with what may be its value. */
  options: string[];
}

interface Form {
  words: (RegExp | '...' | '$')[];
  options: { pattern: RegExp; names: string[] }[];
}

/** No form looks further into a word, which keeps wildcards quick on a long one. */
const longestWord = 500;
const isOption = (text: string): boolean => /^(-.|[A-Z_]+=)/.test(text);

function patternOf(term: string): RegExp {
  return new RegExp(`^(${term.replaceAll(/[$()+.?[\\\]^{}]/g, '\\$&').replaceAll('*', '.*')})$`, 's');
}

const formOf = memoised((text): Form => {
  const terms = text.split(' ').filter(Boolean);
  return {
    words: terms
      .filter((term) => !isOption(term))
      .map((term) => (term === '...' || term === '$' ? term : patternOf(term))),
    options: terms.filter(isOption).map((term) => ({ pattern: patternOf(term), names: term.split('|') })),
  };
});

/** The programs that a form is for, and the rest of it. */
export function splitForm(form: string): { programs: string[]; rest: string } {
  const [programs = '', ...rest] = form.split(' ');
  return { programs: programs.split('|'), rest: rest.join(' ') };
}

export function hasForm({ program, words, options }: Spelling, rest: string): boolean {
  const form = formOf(rest);
  const hasOptions = form.options.every(({ pattern, names }) =>
    options.some(
      (typed) => pattern.test(typed) || (program === 'git' && names.some((name) => abbreviates(typed, name))),
    ),
  );
  return hasOptions && hasWords(words, form.words);
}

/** Keeps every place in the form that the words so far can have reached, so that it never has to go back. */
function hasWords(words: Word[], terms: Form['words']): boolean {
  const onwards = (place: number): number[] => (terms[place] === '...' ? [place, place + 1] : [place]);
  let places = onwards(0);
  for (const { text, mayBeValue } of words) {
    if (places.length === 0 || places.includes(terms.length)) break;
    const next = places.flatMap((place) => {
      const term = terms[place];
      const stays = term === '...' || mayBeValue ? onwards(place) : [];
      return term instanceof RegExp && term.test(text) ? [...stays, ...onwards(place + 1)] : stays;
    });
    places = [...new Set(next)];
  }
  return places.some((place) => place === terms.length || terms[place] === '$');
}

/** Without its folder, its version and its ending: `prisma@6`, `mkfs.ext4`, `python3.13`, `helm.exe`. */
function programIn(word: string): string {
  if (word.startsWith('mcp:')) return 'mcp';
  return basename(word).replace(/(?<=.)@.*|\.(exe|cmd|bat)$|(?<=^mkfs|^python3)\..*/s, '');
}

function optionsIn(word: string, next: string | undefined, step: SimpleCommand): string[] {
  const [name = word, value] = word.split(/=(.*)/s);
  const own = value === undefined ? [name, `${name}=${next ?? ''}`] : [name, word];
  if (name.startsWith('--') || name.length === 2) return own;
  const letters = /^-[a-z]{2,6}$/i.test(word) ? word.slice(1).split('') : [];
  const clustered = letters.map((letter) => `-${letter}`).filter((each) => step.options.includes(each));
  return [...own, `${word.slice(0, 2)}=${word.slice(2)}`, ...clustered];
}

export function spellingOf(step: SimpleCommand): Spelling {
  const [program = '', ...args] = step.argv.map((word) => word.slice(0, longestWord));
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const spelling: Spelling = {
    program: programIn(program),
    words: [],
    options: step.sends.filter((text) => /^[A-Z_]+=\w*$/.test(text)),
  };
  for (const [position, text] of args.entries()) {
    if (position === end) spelling.options.push(text);
    else if (position < end && /^-./.test(text))
      spelling.options.push(...optionsIn(text, args[position + 1], step));
    else
      spelling.words.push({ text, mayBeValue: position < end && /^-[^=]+$/.test(args[position - 1] ?? '') });
  }
  return spelling;
}

/** Their first operand may be a tool, as in `pnpm prisma` and `python manage.py`, or anything else. */
const launchers = /^(pnpm|yarn|bun|node|python3?|php|bash|sh|sail|ddev|lando|symfony)$/;
const mostLaunched = 4;

/** The command, and those that it may be starting. */
export function withLaunched(spelling: Spelling, depth = 2): Spelling[] {
  if (depth === 0 || !launchers.test(spelling.program)) return [spelling];
  const leading = spelling.words.slice(0, mostLaunched);
  const sure = leading.findIndex(({ text, mayBeValue }) => !mayBeValue && text !== 'run');
  const launched = (sure < 0 ? leading : leading.slice(0, sure + 1)).flatMap(({ text }, position) =>
    withLaunched(
      { ...spelling, program: programIn(text), words: spelling.words.slice(position + 1) },
      depth - 1,
    ),
  );
  return [spelling, ...launched];
}
