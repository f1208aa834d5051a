import { abbreviates } from './options.ts';
import type { SimpleCommand, Target } from './reading.ts';

/** One entry of the list that the owner edits. A command is destructive when it meets all that an entry states. */
export interface DestructiveEntry {
  name: string;
  /** A program and its subcommands, such as `git push`. */
  command?: string;
  /** It has one of these options or operands. A final `*` stands for any ending. */
  with?: string[];
  /** It has none of these. */
  unless?: string[];
  /** It sends one of these phrases somewhere, in any case. Mere mention does not count. */
  says?: string[];
  /** It removes something that is not known to be inside the working tree or a temporary folder. */
  outside?: boolean;
}

const dryRun = ['-n', '--dry-run'];

export const defaultDestructive: DestructiveEntry[] = [
  {
    name: 'A forced push',
    command: 'git push',
    with: ['-f', '--force', '--force-with-lease', '--mirror', '+*'],
    unless: dryRun,
  },
  { name: 'Discarding uncommitted changes', command: 'git reset', with: ['--hard'] },
  { name: 'Removing untracked files', command: 'git clean', unless: dryRun },
  {
    name: 'Recursive removal outside the working tree',
    command: 'rm',
    with: ['-r', '-R', '--recursive'],
    outside: true,
  },
  { name: 'Recursive removal outside the working tree', command: 'find', with: ['-delete'], outside: true },
  { name: 'Recursive removal outside the working tree', command: 'rimraf', outside: true },
  {
    name: 'Dropping a database',
    says: [
      'drop database',
      'drop schema',
      'dropDatabase(',
      'db:drop',
      'migrate reset',
      'flushall',
      'flushdb',
    ],
  },
  { name: 'Dropping a database', command: 'dropdb' },
  { name: 'Dropping a database', command: 'mysqladmin drop' },
];

function runs({ program, operands }: SimpleCommand, command: string): boolean {
  const words = command.trim().split(/\s+/);
  if (!program.every((word, position) => word === (words[position] ?? word)) || program.length === 0)
    return false;
  // Of a program with no table, an option's value cannot be told from an operand.
  return words.slice(program.length).every((word) => operands.includes(word));
}

function has({ options, operands }: SimpleCommand, wanted: string[]): boolean {
  const words = [...options, ...operands];
  return wanted.some((want) =>
    words.some((word) => (want.endsWith('*') ? word.startsWith(want.slice(0, -1)) : abbreviates(word, want))),
  );
}

const squeeze = (text: string): string => text.toLowerCase().replaceAll(/\s+/g, ' ');

/** `isDisposable` says whether a path is inside the working tree or a temporary folder, which takes the disk. */
export function destructiveEntryFor(
  step: SimpleCommand,
  list: readonly DestructiveEntry[],
  isDisposable: (target: Target) => boolean,
): DestructiveEntry | undefined {
  const said = step.effect === 'read' ? '' : squeeze(step.addresses);
  const reachesOut = (target: Target): boolean => target.unknown === 'start' || !isDisposable(target);
  const own = list.find(
    (entry) =>
      (!entry.command || runs(step, entry.command)) &&
      (!entry.with?.length || has(step, entry.with)) &&
      !has(step, entry.unless ?? []) &&
      (!entry.says?.length || entry.says.some((phrase) => said.includes(squeeze(phrase)))) &&
      (!entry.outside || step.writes.some((target) => target.removed && reachesOut(target))),
  );
  if (own) return own;
  return step.remote.map((inner) => destructiveEntryFor(inner, list, () => false)).find(Boolean);
}
