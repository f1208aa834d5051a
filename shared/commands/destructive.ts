import { spellingOf, withLaunched } from './forms.ts';
import { abbreviates } from './options.ts';
import { packEntryFor, type Disk, type Match } from './packs/match.ts';
import type { PackName } from './packs/names.ts';
import type { SimpleCommand, Target } from './reading.ts';

/** An entry that the owner adds to the packs. A command is destructive when it meets all that an entry states. */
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

function meets(step: SimpleCommand, entry: DestructiveEntry, disk: Disk): boolean {
  const says = (phrase: string): boolean =>
    step.effect !== 'read' && squeeze(step.addresses).includes(squeeze(phrase));
  const reachesOut = (target: Target): boolean => target.unknown === 'start' || !disk.isDisposable(target);
  return (
    (!entry.command || runs(step, entry.command)) &&
    (!entry.with?.length || has(step, entry.with)) &&
    !has(step, entry.unless ?? []) &&
    (!entry.says?.length || entry.says.some(says)) &&
    (!entry.outside || step.writes.some((target) => target.removed && reachesOut(target)))
  );
}

/** The part of a policy that says what is destructive. */
export interface Destructiveness {
  destructive: readonly DestructiveEntry[];
  packsOff: readonly PackName[];
}

/** Why a command cannot be taken back: by an entry of the owner's, or by one of a pack. */
export type Destruction = { own: DestructiveEntry } | Match;

export function destructionBy(
  step: SimpleCommand,
  policy: Destructiveness,
  disk: Disk,
): Destruction | undefined {
  const own = policy.destructive.find((entry) => meets(step, entry, disk));
  if (own) return { own };
  if (step.effect === 'read') return undefined;
  const there: Disk = {
    ...disk,
    isRemote: true,
    isDisposable: ({ path, glob }) => /^\/tmp\/./.test(`${path}/${glob ?? ''}`),
  };
  return (
    packEntryFor('irreversible', step, withLaunched(spellingOf(step)), policy.packsOff, disk) ??
    step.remote.map((inner) => destructionBy(inner, policy, there)).find(Boolean)
  );
}
