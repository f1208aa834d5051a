import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { kindOf, realPath } from '#core/kernel/disk/checkout.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { readCommand } from '#shared/commands/read-command.ts';
import type { ShellPlace, SimpleCommand } from '#shared/commands/reading.ts';
import { TelarError } from '#shared/errors.ts';
import { shellWord } from '#shared/shell-words.ts';

/** What an approval is for. */
export interface Binding {
  /** One for each simple command. */
  keys: string[];
  /** The local files whose content is in the keys. */
  scripts: string[];
}

/** The folder of a caller that may have named none. */
export function folderOfCaller({ db, actor, place }: ReadCall): string {
  return place.cwd ?? leaseOfSession(db, actor.name)?.tree ?? homedir();
}

/** Requests and checks must read a command alike, or their keys would differ. */
export function shellAt(cwd: string, dataFolder: string): ShellPlace {
  return { cwd, home: homedir(), env: { TELAR_HOME: dataFolder, TMPDIR: '/tmp' } };
}

function contentOf(script: string): string {
  try {
    return kindOf(script) === 'file' ? hash('sha256', readFileSync(script)) : 'absent';
  } catch {
    return 'unreadable';
  }
}

/** Stands for a parsed command, its folder and the content of its scripts. */
export function keyOf(step: SimpleCommand, command: string, cwd: string): string {
  // Where the folder is known only at run time, everything that leads to it has to be the same.
  const folder = step.cwd === undefined ? [command, cwd] : realPath(step.cwd);
  return hash('sha256', JSON.stringify([step.binding, folder, step.scripts.map(contentOf)]));
}

export function bind(command: string, place: ShellPlace): Binding {
  const { steps, problem } = readCommand(command, place);
  if (problem !== undefined) {
    throw new TelarError(
      'invalid',
      `command: "${command.slice(0, 100)}" cannot be read as a shell command, so nothing could match its approval.`,
      'Give it exactly as you will run it, or put it in a script and ask for that.',
    );
  }
  // `telar run` sees only its own words, not the pipes and variables that the shell put around it.
  const asRun = steps
    .filter((step) => step.run)
    .flatMap((step) => {
      const words = step.argv.map(shellWord).join(' ');
      const inner = readCommand(words, { ...place, cwd: step.cwd ?? place.cwd }).steps;
      return inner.map((each) => keyOf(each, words, place.cwd));
    });
  const keys = steps.map((step) => keyOf(step, command, place.cwd));
  return {
    keys: [...keys, ...asRun.filter((key) => !keys.includes(key))],
    scripts: [...new Set(steps.flatMap((step) => step.scripts))],
  };
}
