import { namesIn, type Names } from '../options.ts';
import { textOf, type Word } from './words.ts';

/** One argument as it was typed. Commas make it a list. */
export type Argument = Word[];

/** Parameter names, in lower case and without the dash. */
export interface Signature {
  /** In the order that unnamed arguments fill them. The last takes all that remain. */
  positional?: Names;
  valued?: Names;
  switches?: Names;
}

export interface Bound {
  values: Map<string, Word[]>;
  /** It was given a parameter that the signature lacks, so it may do more than is known. */
  hasUnknown: boolean;
}

const common = { valued: 'erroraction warningaction encoding', switches: 'verbose force confirm' };
const aliases: Record<string, string | undefined> = {
  literalpath: 'path',
  filepath: 'path',
  lp: 'path',
  ea: 'erroraction',
};

/** PowerShell takes any start of a parameter's name for the whole, and `-Name:value` for `-Name value`. */
export function bind(args: Argument[], { positional, valued, switches }: Signature): Bound {
  const flags = [...namesIn(switches), ...namesIn(common.switches)];
  const names = [positional, valued].flatMap((each) => namesIn(each));
  names.push(...flags, ...namesIn(common.valued), ...Object.keys(aliases));
  const bound: Bound = { values: new Map(), hasUnknown: false };
  const unnamed: Argument[] = [];
  const rest = args.values();
  for (const arg of rest) {
    const [[first, ...pieces] = [], ...others] = arg;
    const bare = first && 'text' in first && !first.isQuoted ? first.text : '';
    const [, typed, attached] = /^-(-?[a-z][\w-]*)(?::(.*))?/is.exec(bare) ?? [];
    if (typed === undefined) {
      unnamed.push(arg);
      continue;
    }
    const start = typed.toLowerCase();
    const found = names.includes(start) ? start : names.find((each) => each.startsWith(start));
    const name = found && (aliases[found] ?? found);
    const given =
      attached || pieces.length > 0 ? [[{ text: attached ?? '' }, ...pieces], ...others] : undefined;
    if (name === undefined) bound.hasUnknown = true;
    else if (!flags.includes(name)) bound.values.set(name, given ?? rest.next().value ?? []);
    else if (textOf(given?.[0] ?? []) !== 'false') bound.values.set(name, []);
  }
  const open = namesIn(positional).filter((name) => !bound.values.has(name));
  if (open.length === 0 && unnamed.length > 0) bound.hasUnknown = true;
  for (const [position, name] of open.slice(0, unnamed.length).entries())
    bound.values.set(name, unnamed.slice(position, name === open.at(-1) ? undefined : position + 1).flat());
  return bound;
}
