import { parseArgs, type ParseArgsOptionsConfig } from 'node:util';
import { messageOf, PlainError } from '#shared/errors.ts';

export const ownerFlags = { owner: { type: 'boolean' }, 'pin-stdin': { type: 'boolean' } } as const;

type Parsed<Options extends ParseArgsOptionsConfig> = ReturnType<
  typeof parseArgs<{ options: Options & { json: { type: 'boolean' } }; allowPositionals: true }>
>;

// Prose such as "- fixed the test" is no flag. No argument can hold a NUL, so that marks it for the parser.
const prose = /^-[^=]*\s/;
const unmark = <Value>(value: Value): Value =>
  (typeof value === 'string' ? value.replace(/^\0/, '') : value) as Value;

/** Every command takes --json. `command` is what the user typed, for the hint. */
export function parseFlags<const Options extends ParseArgsOptionsConfig>(
  command: string,
  args: string[],
  options: Options,
  mostPositionals = 0,
): Parsed<Options> {
  try {
    const { values, positionals } = parseArgs({
      args: args.map((arg) => (prose.test(arg) ? `\0${arg}` : arg)),
      options: { ...options, json: { type: 'boolean' } },
      allowPositionals: true,
      allowNegative: true,
    });
    const surplus = positionals[mostPositionals];
    if (surplus !== undefined)
      throw new Error(`Unexpected argument '${unmark(surplus)}'. Put a text of several words in quotes`);
    const entries = Object.entries(values).map(([name, value]) => [
      name,
      Array.isArray(value) ? value.map(unmark) : unmark(value),
    ]);
    return { values: Object.fromEntries(entries), positionals: positionals.map(unmark) } as Parsed<Options>;
  } catch (error) {
    const [problem] = messageOf(error).split(/\. To specify|\n/);
    throw new PlainError('invalid', `${problem?.replace(/\.$/, '')}.`, `${command} --help`);
  }
}
