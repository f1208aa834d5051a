import { PlainError, toFailure } from '#shared/errors.ts';
import { ownerFlags, parseFlags } from '../flags.ts';
import { parseJson } from '../operation-input.ts';
import { exitCodeOf, printFailure } from '../output/print.ts';
import { readRestOfInput } from '../terminal.ts';
import { invoke } from './operation.ts';

export async function run(args: string[]): Promise<number> {
  try {
    const { values, positionals } = parseFlags('telar call', args, ownerFlags, 2);
    const [operation, source = '{}'] = positionals;
    if (operation === undefined)
      throw new PlainError('invalid', 'Name the operation to call.', 'telar call --help');
    const pinFromStdin = values['pin-stdin'] === true;
    return await invoke(operation, {
      json: true,
      asOwner: values.owner === true || pinFromStdin,
      pinFromStdin,
      readInput: async () => readObject(source === '-' ? await readRestOfInput() : source),
    });
  } catch (thrown) {
    const failure = toFailure(thrown);
    printFailure(failure, true);
    return exitCodeOf(failure);
  }
}

function readObject(text: string): Record<string, unknown> {
  const input = parseJson('The input', text);
  if (typeof input === 'object' && input !== null && !Array.isArray(input))
    return input as Record<string, unknown>;
  throw new PlainError('invalid', 'The input must be one JSON object.', 'telar call --help');
}
