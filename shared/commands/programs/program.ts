import type { Names, Parsed } from '../options.ts';
import type { SimpleCommand } from '../reading.ts';

/**
 * What a program does with an operand.
 * - `text`: nothing on disk. A path of which only the name or size is shown is text too.
 * - `handed`: anything at all.
 * - `pathspec`: a path that git reads, perhaps after a revision and a colon.
 * - `code`: a program in another language, whose quoted strings may be paths.
 */
export type Role = 'text' | 'read' | 'write' | 'move' | 'remove' | 'script' | 'handed' | 'pathspec' | 'code';

export interface Program {
  effect: SimpleCommand['effect'];
  /** By position. The last role stands for all that follow. */
  operands?: Role[];
  /** The last of several operands, or the value of one of these options, is where the others go. */
  destination?: Names;
  /** It goes down into folders, starting from the current one when it is given none. */
  recursive?: boolean;
  skipsHidden?: boolean;
  /** It rewrites the whole git working tree. */
  worktree?: boolean;
  /** The SQL that it is given can name files to run. */
  includes?: boolean;
  /** Its words stay on this machine, so naming a host is mere mention. */
  local?: boolean;

  /** Options that take a value of no consequence. Those below take one too, except `acts`. */
  values?: Names;
  reads?: Names;
  writes?: Names;
  scripts?: Names;
  /** Their value is a file of variables. */
  loads?: Names;
  code?: Names;
  /** Their value is a message for people, so a host in it is mere mention. */
  prose?: Names;
  folder?: Names;
  only?: Names;
  except?: Names;
  /** With one of these it no longer only reads. */
  acts?: Names;

  /** What changes when one of the options in the key is given. Later entries win. */
  when?: Record<Names, Partial<Program>>;
  /** What changes with its arguments, where a list of options cannot say it. */
  refine?: (parsed: Parsed) => Partial<Program> | false;
  /** Its first word is options even without a dash, as in `tar xf`. */
  dashless?: boolean;
  subcommands?: Programs;
  /** Its own options are valid only before the subcommand. */
  optionsFirst?: boolean;
}

/** Each key lists the names that the entry describes. */
export type Programs = Record<Names, Program>;

type Details = Omit<Program, 'effect'>;

export const reader = (details?: Details): Program => ({ effect: 'read', ...details });
export const writer = (details?: Details): Program => ({ effect: 'write', ...details });
export const recorder = (details?: Details): Program => ({ effect: 'record', ...details });

/** A tool of which only the named subcommands read. */
export const readsWith = (names: Names, others?: Programs, details?: Details): Program =>
  writer({ ...details, subcommands: { [names]: reader(), ...others } });

/** Reads when it is given nothing to act on, as `git branch` or `hostname`. */
export const listsWhenBare = ({ operands }: Parsed): Partial<Program> => ({
  effect: operands.length === 0 ? 'read' : 'write',
});
