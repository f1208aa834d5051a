import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { PlainError } from '#shared/errors.ts';
import { ownerFlags, parseFlags } from '../flags.ts';
import { invoke } from './operation.ts';

export function run(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags(
    'telar why',
    args,
    { ...ownerFlags, project: { type: 'string' } },
    1,
  );
  // Compilers and grep put a column, or another colon, after the line.
  const [, file, line] = /^(.+?):(\d+)(?::\d*)?$/s.exec(positionals[0] ?? '') ?? [];
  if (file === undefined)
    throw new PlainError('invalid', 'Name a file and one of its lines.', 'telar why src/refunds.ts:12');
  const { project, json, owner, 'pin-stdin': pinFromStdin } = values;
  const path = project === undefined && existsSync(file) ? resolve(file) : file;
  return invoke('code.why', {
    json: json === true,
    asOwner: Boolean(owner ?? pinFromStdin),
    pinFromStdin: Boolean(pinFromStdin),
    readInput: () => Promise.resolve({ path, line: Number(line), project }),
  });
}
