import { existsSync } from 'node:fs';
import { resolve } from 'pathe';
import { abbreviates } from '#shared/commands/options.ts';
import type { SimpleCommand, Target } from '#shared/commands/reading.ts';

/** Something that a command would throw away, by its words. Where a name is known only at run time, all are meant. */
export type Discard =
  | { kind: 'removal'; target: Target }
  /** Uncommitted edits. With `keepsStaged` the index survives. No pathspec means the whole tree. */
  | { kind: 'edits'; folder: string; pathspecs: string[]; keepsStaged?: boolean; untrackedToo?: boolean }
  | { kind: 'untracked'; folder: string; options: string[]; pathspecs: string[] }
  | { kind: 'stashes'; folder: string; which: string | undefined }
  /** `HEAD` is the present branch. With `to`, it moves there instead of going. */
  | { kind: 'branches'; folder: string; names: string[] | undefined; to?: string }
  | { kind: 'worktree'; folder: string; name: string | undefined; isForced: boolean }
  /** Git keeps it, or refuses if it cannot. A snapshot is taken all the same. */
  | { kind: 'set aside'; folder: string };

const isKnown = (word: string): boolean => !/[$`]/.test(word);
const allIfUnknown = (words: string[]): string[] | undefined => (words.every(isKnown) ? words : undefined);

/** What each step of a line discards. An earlier step may put more in the way of a later one. */
export function discardsIn(steps: SimpleCommand[]): Discard[][] {
  let hasAdded = false;
  let stashed: SimpleCommand | undefined;
  return steps.map((step) => {
    const discards = discardsOf(step).map((discard): Discard => {
      if (discard.kind === 'edits' && !discard.keepsStaged) return { ...discard, untrackedToo: hasAdded };
      return discard;
    });
    const [first] = discards;
    if (first?.kind === 'stashes' && stashed) {
      const untrackedToo = hasAdded || has(stashed, '-u --include-untracked -a --all');
      const edits: Discard = { kind: 'edits', folder: first.folder, pathspecs: [], untrackedToo };
      return first.which === 'stash@{0}' ? [edits] : [edits, first];
    }
    const [program, command, further = 'push'] = step.program;
    hasAdded ||= program === 'git' && command === 'add';
    if (program === 'git' && command === 'stash' && step.effect !== 'read')
      stashed = /^(push|save)$/.test(further) ? step : undefined;
    return discards;
  });
}

export function discardsOf(step: SimpleCommand): Discard[] {
  if (step.effect === 'read') return [];
  const removals = step.writes.flatMap((target): Discard[] =>
    target.removed || (target.reach === 'below' && target.path.endsWith('/.git'))
      ? [{ kind: 'removal', target }]
      : [],
  );
  const folder = step.actsIn ?? step.cwd;
  return step.program[0] === 'git' && folder !== undefined
    ? [...removals, ...gitDiscards(step, folder)]
    : removals;
}

function has({ options }: SimpleCommand, names: string): boolean {
  return options.some((option) => names.split(' ').some((name) => abbreviates(option, name)));
}

/** The words that follow any of these options, apart or joined. */
function valuesAfter({ argv }: SimpleCommand, short: string, long?: string): string[] {
  return argv.flatMap((word, position) => {
    if (word === long || (/^-[a-zA-Z]+$/.test(word) && word.endsWith(short.slice(1))))
      return argv[position + 1] ?? [];
    if (long && word.startsWith(`${long}=`)) return word.slice(long.length + 1);
    return word.startsWith(short) ? word.slice(short.length) : [];
  });
}

function gitDiscards(whole: SimpleCommand, folder: string): Discard[] {
  const [, command = '', further] = whole.program;
  // Git's own options, such as -C, come before the command.
  const argv = whole.argv.slice(whole.argv.indexOf(command));
  const step = { ...whole, argv };
  const { operands } = step;
  const edits = (pathspecs: string[], keepsStaged?: boolean): Discard => {
    const named = has(step, '--pathspec-from-file') ? undefined : allIfUnknown(pathspecs);
    return { kind: 'edits', folder, pathspecs: named ?? [], keepsStaged };
  };
  const moved = (name: string, to = 'HEAD'): Discard => ({
    kind: 'branches',
    folder,
    names: allIfUnknown([name]),
    to,
  });
  switch (command) {
    case 'checkout':
    case 'switch': {
      const reset =
        command === 'switch' ? valuesAfter(step, '-C', '--force-create') : valuesAfter(step, '-B');
      const branches = reset.map((name) => moved(name, operands[0]));
      const paths =
        command === 'checkout' && !has(step, '-b -B --orphan') ? checkedOutPaths(step, folder) : [];
      if (paths.length > 0) return [edits(paths, paths.length === operands.length)];
      return has(step, '-f --force --discard-changes') ? [edits([]), ...branches] : branches;
    }
    case 'restore': {
      const isStaged = has(step, '-S --staged');
      return isStaged && !has(step, '-W --worktree') ? [] : [edits(operands, !isStaged)];
    }
    case 'reset':
      if (!has(step, '--hard --merge --keep')) return [];
      return [
        has(step, '--hard') ? edits([]) : { kind: 'set aside', folder },
        ...operands.slice(0, 1).map((to) => moved('HEAD', to)),
      ];
    case 'checkout-index':
      return has(step, '-f --force') ? [edits(operands, true)] : [];
    case 'read-tree':
      return has(step, '-u') && has(step, '--reset') ? [edits([])] : [];
    case 'clean': {
      const excluded = valuesAfter(step, '-e', '--exclude').map((pattern) => `--exclude=${pattern}`);
      return [
        {
          kind: 'untracked',
          folder,
          options: [...step.options, ...excluded],
          pathspecs: allIfUnknown(operands) ?? [],
        },
      ];
    }
    case 'stash': {
      const [which = '0'] = operands;
      if (further === 'clear' || (further === 'drop' && !isKnown(which)))
        return [{ kind: 'stashes', folder, which: undefined }];
      if (further === 'drop')
        return [{ kind: 'stashes', folder, which: /^\d+$/.test(which) ? `stash@{${which}}` : which }];
      return [{ kind: 'set aside', folder }];
    }
    case 'branch': {
      const isForced = has(step, '-f --force');
      const [first, second] = operands;
      if (has(step, '-r --remotes') || first === undefined) return [];
      if (has(step, '-D') || (isForced && has(step, '-d --delete')))
        return [{ kind: 'branches', folder, names: allIfUnknown(operands) }];
      if (has(step, '-M') || argv.includes('-C') || (isForced && has(step, '-m --move -c --copy')))
        return [second === undefined ? moved(first) : moved(second, first)];
      return isForced ? [moved(first, second)] : [];
    }
    case 'update-ref': {
      const [ref = '', to] = operands;
      if (ref === 'refs/stash') return [{ kind: 'stashes', folder, which: undefined }];
      return [
        {
          kind: 'branches',
          folder,
          names: allIfUnknown([ref.replace(/^refs\/heads\//, '')]),
          to: has(step, '-d') ? undefined : to,
        },
      ];
    }
    case 'worktree':
      return further === 'remove'
        ? [{ kind: 'worktree', folder, name: allIfUnknown(operands)?.[0], isForced: has(step, '-f --force') }]
        : [];
    case 'merge':
    case 'rebase':
    case 'cherry-pick':
    case 'revert':
    case 'am':
      return has(step, '--abort --skip') ? [{ kind: 'set aside', folder }] : [];
    default:
      return [];
  }
}

/** With no `--`, a lone word is a branch unless it looks like a path. Git decides the same way, by what exists. */
function checkedOutPaths({ argv, operands }: SimpleCommand, folder: string): string[] {
  if (argv.includes('--')) return argv.slice(argv.indexOf('--') + 1);
  const [first] = operands;
  const isPath = first !== undefined && (/[*?:]/.test(first) || existsSync(resolve(folder, first)));
  return isPath ? operands : operands.slice(1);
}
