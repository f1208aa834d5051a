import { namesIn, pick, valuesOf, type Parsed } from './options.ts';
import type { Sought } from './reading.ts';

/** With only these, a search prints nothing from a file in which no line matches. */
const plainOptions = `-e --regexp -A -B -C -m --max-count --context --after-context --before-context -n --line-number
  -i --ignore-case -w --word-regexp -x --line-regexp -o --only-matching -c --count -q --quiet -H --with-filename -h
  --no-filename -s -I -a --text -F --fixed-strings -P --color -r`;
const plainFor = {
  grep: `${plainOptions} -R --recursive -E --extended-regexp --perl-regexp --include --exclude --exclude-dir`,
  rg: `${plainOptions} --hidden -. -u --no-ignore -g --glob --iglob -t --type -T -S --smart-case -N --no-heading --heading --sort -M`,
};

/** What grep or ripgrep looks for. Undefined where that cannot be told, or does not decide what is printed. */
export function soughtBy(program: string, parsed: Parsed): Sought | undefined {
  if (!/^([efg]?grep|rg)$/.test(program)) return undefined;
  const plain = namesIn(program === 'rg' ? plainFor.rg : plainFor.grep);
  const given = valuesOf(parsed, '-e --regexp');
  const patterns = given.length > 0 ? given : parsed.operands.slice(0, 1);
  const words = [...parsed.operands, ...parsed.options.flatMap((option) => option.words)];
  if (parsed.options.some(({ name }) => !plain.includes(name)) || words.some(({ unknown }) => unknown))
    return undefined;
  if (patterns.length === 0 || patterns.some(({ wild }) => wild !== undefined)) return undefined;
  const has = (names: string): boolean => pick(parsed, names).length > 0;
  const isFixed = program === 'fgrep' || has('-F --fixed-strings');
  const isExtended = /^(rg|egrep)$/.test(program) || has('-E --extended-regexp -P --perl-regexp');
  // Of two options that contradict each other, one grep takes the last and another stops.
  if (isFixed && has('-E --extended-regexp -P --perl-regexp')) return undefined;
  // Many people's settings for ripgrep ignore the case of a pattern that has no capital.
  const isSmart = program === 'rg' && patterns.every(({ text }) => !/(?<!\\)[A-Z]/.test(text));
  return {
    patterns: patterns.flatMap(({ text }) => text.split('\n')),
    syntax: isFixed ? 'fixed' : isExtended ? 'extended' : 'basic',
    ignoresCase: isSmart || has('-i --ignore-case'),
  };
}
