import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { dependenciesIn, furnish, includedIn } from '#core/code/trees/furnishing.ts';
import { kindOf, realPath } from '#core/kernel/disk/checkout.ts';
import { runGitAsOwner, type OwnersTools } from '#core/kernel/git/as-owner.ts';
import { headOf } from '#core/kernel/git/head.ts';
import { addBareWorktree, removeWorktree, worktreesOf } from '#core/kernel/git/worktrees.ts';
import { type Mask } from '#core/kernel/masking/mask-writes.ts';
import { runProgram, type Exit } from '#core/kernel/programs/run-program.ts';
import { say } from '#shared/messages/say.ts';
import { shortened } from '#shared/shortened.ts';
import { minute } from '#shared/time.ts';
import type { Plan } from './plan.ts';
import { cannotLand } from './refusal.ts';

const outputQuoted = 1500;
const longestCheck = 60 * minute;

export type TrialTools = OwnersTools & { mask: Mask };

/** A worktree that lasts for one landing. Commits are made and checked here, so that a failure leaves no trace. */
export class TrialTree {
  readonly #folder: string;
  readonly #plan: Plan;
  readonly #tools: TrialTools;
  #hooks = '';

  constructor(folder: string, plan: Plan, tools: TrialTools) {
    this.#folder = folder;
    this.#plan = plan;
    this.#tools = tools;
  }

  /** Checks out the commit that the work starts from. Dependencies are copied in only if something will run. */
  async open(willCheck: boolean): Promise<void> {
    const { repository, line, target, tops } = this.#plan;
    const origin = tops.find((top) => kindOf(top)) ?? repository;
    // A hook manager keeps its scripts in an ignored folder, which a new worktree lacks.
    const asked = await runGitAsOwner(
      repository,
      ['rev-parse', '--path-format=absolute', '--git-path', 'hooks'],
      { env: this.#tools.env },
    );
    this.#hooks = asked.stdout.trim();
    await mkdir(dirname(this.#folder), { recursive: true, mode: 0o700 });
    await addBareWorktree(repository, this.#folder, line?.tip ?? target.commit);
    await this.git(['read-tree', '--reset', '-u', 'HEAD']);
    const hooks = kindOf(this.#hooks) === 'folder' ? await readdir(this.#hooks) : [];
    if (!willCheck && hooks.every((name) => name.endsWith('.sample'))) return;
    const furnished = new Set<string>();
    for (const top of new Set([origin, repository].filter((each) => existsSync(join(each, '.git'))))) {
      const paths = [...(await dependenciesIn(top)), ...(await includedIn(top))].filter(
        (path) => !furnished.has(path),
      );
      await furnish(top, this.#folder, paths);
      for (const path of paths) furnished.add(path);
    }
    if (willCheck && existsSync(join(this.#folder, '.gitmodules')))
      await this.git(['submodule', 'update', '--init', '--recursive']);
  }

  /** Commits what was uncommitted, and returns the commit that then holds all of the work. */
  async commitLeftover(): Promise<string> {
    const { leftover } = this.#plan;
    if (leftover !== undefined) {
      await this.git(['read-tree', '--reset', '-u', leftover]);
      await this.#commit();
    }
    return this.#head();
  }

  /** Returns the commit that joins `tip` to the target. */
  async merge(tip: string, squash: boolean): Promise<string> {
    const { target, preview } = this.#plan;
    await this.git(['reset', '--quiet', '--hard', target.commit]);
    await this.git([
      'merge',
      '--no-autostash',
      ...(squash
        ? ['--ff', '--squash']
        : ['--no-ff', '--commit', '--no-edit', '--cleanup=whitespace', '-m', preview.message]),
      tip,
    ]);
    if (squash) await this.#commit();
    return this.#head();
  }

  async check(command: string): Promise<void> {
    const { top, folder } = this.#plan.place;
    const { signal, env } = this.#tools;
    const overdue = AbortSignal.timeout(longestCheck);
    const options = {
      ...this.#tools,
      cwd: join(this.#folder, relative(top, folder)),
      env: { ...env, CI: env.CI ?? '1' },
      signal: AbortSignal.any([overdue, ...(signal ? [signal] : [])]),
    };
    const shown = shortened(command);
    const exit = await runProgram(command, options).catch((thrown: unknown) => {
      throw overdue.aborted
        ? cannotLand(say('landing.checkOverdue', { command: shown, minutes: longestCheck / minute }))
        : thrown;
    });
    if (exit.exitCode !== 0)
      throw cannotLand(
        say('landing.checkFailed', { command: shown, exitCode: exit.exitCode, output: this.#endOf(exit) }),
      );
  }

  /** Refuses with git's last words, which are a hook's when one failed. */
  async git(args: [string, ...string[]], input?: string): Promise<void> {
    const exit = await runGitAsOwner(
      this.#folder,
      ['-c', `core.hooksPath=${this.#hooks}`, ...args],
      this.#tools,
      input,
    );
    if (exit.exitCode !== 0)
      throw cannotLand(say('landing.gitRefused', { verb: args[0], output: this.#endOf(exit) }));
  }

  #commit(): Promise<void> {
    return this.git(['commit', '--cleanup=whitespace', '--file=-'], this.#plan.preview.message);
  }

  async #head(): Promise<string> {
    return (await headOf(this.#folder))?.commit ?? '';
  }

  /** Masked before it is cut, or the end of a secret might stay. */
  #endOf({ stdout, stderr }: Exit): string {
    return this.#tools
      .mask(stripVTControlCharacters(`${stdout}\n${stderr}`))
      .trim()
      .slice(-outputQuoted)
      .toWellFormed();
  }
}

/** Also for one that a killed core left, in whatever state. */
export async function removeTrialTree(repository: string, folder: string): Promise<void> {
  const registered =
    kindOf(repository) &&
    (await worktreesOf(repository)).find((each) => realPath(each.folder) === realPath(folder));
  await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  if (registered) await removeWorktree(repository, registered.folder);
}
