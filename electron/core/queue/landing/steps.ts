import { faultIn } from '#core/code/trees/faults.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { branchRef } from '#core/kernel/git/refs.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { checksOf } from '#core/queue/checks/checks.ts';
import { say } from '#shared/messages/say.ts';
import { shortened } from '#shared/shortened.ts';
import type { Message } from '#shared/wording.ts';
import { planRestaging } from './advance.ts';
import { attemptsOf, updateAttempt, type Progress } from './attempts.ts';
import { expectSignedIn, openPullRequest } from './forge.ts';
import { checkoutOf, moveBranch, runPostMergeHook, type Mover } from './moving.ts';
import type { Plan, Request } from './plan.ts';
import { pullRequestText } from './pull-request-text.ts';
import type { TrialTools, TrialTree } from './trial-tree.ts';

/** An attempt that is under way. */
export interface Underway extends Mover {
  id: string;
  tools: TrialTools;
  trial: TrialTree;
  progress: Progress;
}

export interface Arrival {
  branch?: string;
  commit?: string;
  url?: string;
  warnings: Message[];
}

/** The commands that must pass on the merged result. The core runs none that the owner has not seen. */
export function checksFor(
  call: ReadCall,
  { work, preview }: Plan,
): { commands: string[]; warnings: Message[] } {
  const checks = checksOf(call, requireNode(call.db, work), preview.files);
  const unreviewed = checks.flatMap(({ status, rule }) => (status === 'unreviewed' ? rule : []));
  return {
    commands: [...new Set(checks.flatMap(({ status, command }) => (status === 'unreviewed' ? [] : command)))],
    warnings: unreviewed.length > 0 ? [say('landing.unreviewedChecks', { rules: unreviewed })] : [],
  };
}

/** Asked before the checks, so that the owner does not wait for them in vain, and again as the branch moves. */
export async function expectRoom(
  { workshop }: Pick<Mover, 'workshop'>,
  { repository, target, differences, onDisk }: Plan,
): Promise<void> {
  const folder = await checkoutOf(repository, target.branch);
  if (folder !== undefined)
    await workshop.withStore((store) =>
      planRestaging({ repository, store }, folder, differences, onDisk.get(folder) ?? []),
    );
}

export async function land(underway: Underway, plan: Plan, { squash = false }: Request): Promise<Arrival> {
  const { id, books, trial, progress, tools } = underway;
  const { target, line } = plan;
  await expectRoom(underway, plan);
  const { commands, warnings } = books.read((call) => checksFor(call, plan));
  await trial.open(commands.length > 0);
  await progress.step(say('landing.committing'));
  const tip = await trial.commitLeftover();
  const commit = line ? await trial.merge(tip, squash) : tip;
  for (const command of commands) {
    await progress.step(say('landing.checking', { command: shortened(command) }));
    progress.print(`$ ${command}\n`);
    await trial.check(command);
  }
  await progress.step(say('landing.moving', { branch: target.branch }));
  const checkout = await moveBranch(
    underway,
    plan,
    { branch: target.branch, from: target.commit, to: commit },
    (binding) => books.write((call) => updateAttempt(call, id, { binding: JSON.stringify(binding) })),
  );
  warnings.push(...(await advanceOwnLine(underway, plan, tip)));
  if (checkout !== undefined && line) await runPostMergeHook(checkout, tools);
  return { branch: target.branch, commit, warnings };
}

/** Work with no branch of its own is pushed to one that is named after it. */
export const branchPushed = ({ line, work }: Plan): string => line?.branch ?? `telar/${work}`;

export async function publish(underway: Underway, plan: Plan, { draft }: Request): Promise<Arrival> {
  const { id, books, trial, progress, tools } = underway;
  const { repository, target, work, line } = plan;
  const branch = branchPushed(plan);
  await expectSignedIn(repository, tools);
  await trial.open(false);
  await progress.step(say('landing.committing'));
  const commit = await trial.commitLeftover();
  await progress.step(say('landing.pushing', { branch }));
  // Such a branch is made anew each time, and replaces only what Telar itself pushed.
  const pushed = line
    ? undefined
    : books
        .read(({ db }) => attemptsOf(db, work))
        .find((each) => each.kind === 'publish' && each.branch === branch)?.head;
  const lease = pushed ? [`--force-with-lease=${branchRef(branch)}:${pushed}`] : [];
  await trial.git(['push', ...lease, '--', target.remote ?? '', `${commit}:${branchRef(branch)}`]);
  await books.write((call) => updateAttempt(call, id, { branch, head: commit }));
  const warnings = await advanceOwnLine(underway, plan, commit);
  await progress.step(say('landing.opening'));
  const { title, body } = books.read((call) => pullRequestText(call, work));
  const url = await openPullRequest(
    repository,
    { base: target.branch, head: branch, title: tools.mask(title), body: tools.mask(body), draft },
    tools,
  );
  return { branch, commit, url, warnings };
}

/** The work's own branch gets the commit of what was uncommitted there. The landing holds without that. */
async function advanceOwnLine(mover: Mover, plan: Plan, tip: string): Promise<Message[]> {
  const { line } = plan;
  if (line === undefined || line.tip === tip) return [];
  return moveBranch(mover, plan, { branch: line.branch, from: line.tip, to: tip }).then(
    () => [],
    (thrown: unknown) => [say('landing.ownBranchStays', { cause: faultIn(thrown) })],
  );
}
