import { startOfFile } from '#core/kernel/disk/start-of-file.ts';
import { destructionBy, type Destruction, type Destructiveness } from '#shared/commands/destructive.ts';
import type { Disk } from '#shared/commands/packs/match.ts';
import type { SimpleCommand } from '#shared/commands/reading.ts';
import { memoised } from '#shared/memoised.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import { isDisposable } from './paths.ts';

/** The disk as a command line will find it, with the files that the line itself writes. */
export function diskFor(line: SimpleCommand[], tree: string | undefined): Disk {
  return {
    isDisposable: (target) => isDisposable(target, tree),
    textOf: memoised(
      (file) =>
        line.findLast(({ content, writes }) => content && writes.some(({ path }) => path === file))
          ?.content ?? startOfFile(file),
    ),
  };
}

/** A script that is given arguments may do any of many things, and its text does not say which. */
export function runsAllItReaches({
  program: [name = ''],
  argv,
  effect,
  routine,
  scripts,
}: SimpleCommand): boolean {
  if (effect === 'read') return false;
  if (routine || /^(npm|pnpm|yarn|bun|make|just)$/.test(name)) return true;
  return scripts.length > 0 && argv.length === (/^(source|\.|\w*sh)$/.test(name) ? 2 : 1);
}

/** Why a step, or what it goes on to run, cannot be taken back. */
export function whyDestructive(
  step: SimpleCommand,
  reached: SimpleCommand[],
  policy: Destructiveness,
  disk: Disk,
): Message | undefined {
  // A script removes folders that its own variables name all the time, so only those that can be told count.
  const inside = reached.map((each) => ({
    ...each,
    writes: each.writes.filter(({ unknown }) => unknown !== 'start'),
  }));
  const found = [step, ...inside].map((each) => destructionBy(each, policy, disk)).find(Boolean);
  return found && say('guard.destructive', { name: nameOf(found) });
}

const nameOf = (found: Destruction): Message | string =>
  'own' in found ? found.own.name : say(found.entry.name);
