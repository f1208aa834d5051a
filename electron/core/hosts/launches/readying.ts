import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { lastKeyOf } from '#core/code/changes/changes.ts';
import { setUpCommands } from '#core/hosts/worktrees/set-up.ts';
import {
  checkOut,
  groundOf,
  nameWorktree,
  reachStage,
  worktreeOf,
  worktreesFolder,
  type WorktreeRow,
} from '#core/hosts/worktrees/worktrees.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import { findSession } from '#core/identity/sessions/sessions.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { runProgram } from '#core/kernel/programs/run-program.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { leaseOfSession, updateLease } from '#core/queue/claims/leases.ts';
import { inbox } from '#core/queue/inbox/messages.ts';
import { catchUpWithBranch } from '#core/queue/landing/catch-up-branch.ts';
import { partsOf } from '#core/queue/plans/plans.ts';
import { query } from '#db/query.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { hostSigns } from '#shared/hosts.ts';
import { say, quoted } from '#shared/messages/say.ts';
import { noticeLines } from '#shared/notices.ts';
import { shortened } from '#shared/shortened.ts';
import { hour } from '#shared/time.ts';
import type { Conducting } from './conditions.ts';
import { HostFault } from './endings.ts';
import { environmentOf, findHost, freePort } from './environment.ts';
import { liveLaunches, requireLaunch, updateLaunch, type LaunchRow } from './launches.ts';
import { promptFor, type Tidings } from './prompts.ts';
import { addEntry, completeTool, fitForKeeping, kept, runningTool } from './transcript.ts';
import { noProgress } from './turns.ts';

const longestSetUp = hour;
const briefingTokens = 6000;
const diffShown = 60_000;

/** Takes a launch from `starting` to the moment at which its host can start. Each step can be done again after a kill. */
export async function ready(conducting: Conducting, signal: AbortSignal): Promise<void> {
  const { id, books, files, mask } = conducting;
  const current = (): LaunchRow => books.read(({ db }) => requireLaunch(db, id));
  const { host, work } = current();
  if (process.platform === 'win32') throw new HostFault('conflict', say('launches.notOnWindows'));
  if ((await findHost(host)) === undefined)
    throw new HostFault(
      'not_found',
      say('launches.notInstalled', { host: hostSigns[host].title, program: host }),
    );

  await ensureWorktree(conducting, current());
  const port = await freePort(new Set(books.read(({ db }) => db.all(liveLaunches)).map((each) => each.port)));
  const mark = randomUUID();
  await books.write((call) => {
    const launch = requireLaunch(call.db, id);
    call.db.run(
      query
        .replaceInto('turns')
        .values({ launch: id, mark, started_at: call.now, progress: JSON.stringify(noProgress) }),
    );
    if (launch.port === null) updateLaunch(call, launch, { port });
  });
  const tidings = await gatherTidings(conducting, current());
  if (current().role !== 'planner' && books.read(({ db }) => worktreeOf(db, work))?.stage !== 'set_up')
    await setUp(conducting, current(), mark, signal);

  await rm(files.folder, { recursive: true, force: true });
  await mkdir(files.folder, { recursive: true, mode: 0o700 });
  await writeFile(files.tally, '');
  await books.write((call) => {
    const launch = requireLaunch(call.db, id);
    const prompt = promptFor(launch, {
      ...tidings,
      messages: [...tidings.messages, ...takeMessages(call, id)],
    });
    // Its messages are taken in this transaction, and must not be lost if the core is killed after it.
    writeFileSync(files.prompt, prompt);
    addEntry(call, id, { kind: 'prompt', text: fitForKeeping(prompt, mask, kept.words) });
    updateLaunch(call, launch, { status: 'running' });
  });
}

/** The row of a launch has the names that were free when it was asked for. */
async function ensureWorktree({ books, dataFolder, workshop }: Conducting, launch: LaunchRow): Promise<void> {
  const { work, project, folder, branch } = launch;
  // A removal that is under way has its turn at the tree. One that comes later will find this launch, and leave it.
  await workshop.at(books, { top: folder, folder }, async () => {});
  const ground = await groundOf(books.read(({ db }) => requireProject(db, project).path));
  let worktree = books.read(({ db }) => worktreeOf(db, work));
  if (worktree === undefined) {
    const named: WorktreeRow = nameWorktree(worktreesFolder(dataFolder), ground, work);
    await books.write((call) => {
      call.db.run(query.insertInto('worktrees').values(named));
      if (named.folder !== folder || named.branch !== branch)
        updateLaunch(call, launch, { folder: named.folder, branch: named.branch });
    });
    worktree = named;
  }
  const run =
    launch.autopilot &&
    books.read(({ db }) =>
      db.get(query.selectFrom('autopilots').select('branch').where('id', '=', launch.autopilot)),
    );
  await checkOut(books, worktree, run ? run.branch : ground.base);
}

async function gatherTidings(conducting: Conducting, launch: LaunchRow): Promise<Tidings> {
  const { id, books, asAgent } = conducting;
  const { work, role, conversation } = launch;
  const { status, profile } = books.read(({ db }) => requireNode(db, work));
  const holds = books.read(({ db }) => leaseOfSession(db, id)) !== undefined;
  if (holds && conversation !== null) return { messages: [] };

  if (role === 'reviewer' || (role === 'planner' && status === 'blocked')) {
    const briefing = await asAgent('context.get', { id: work, maxTokens: briefingTokens });
    return {
      briefing: briefing.text,
      messages: noticeLines(briefing),
      material: await materialFor(conducting, launch),
    };
  }
  const conflict = holds ? undefined : await meetConflict(conducting, launch);
  const claimed = await asAgent('work.claim', {
    id: work,
    maxTokens: briefingTokens,
    profile: profile ?? undefined,
  }).catch((thrown: unknown) => {
    throw thrown instanceof TelarError && /^(paused|budget_spent)$/.test(thrown.code)
      ? new HostFault(thrown.code, quoted(causeOf(thrown)))
      : thrown;
  });
  await books.write(({ db }) => {
    // As in assist, a stop after a change runs the checks and closes it.
    const lease = leaseOfSession(db, id);
    if (lease && role === 'worker') updateLease(db, lease, { opened_itself: 1 });
  });
  return { briefing: claimed.context.text, messages: noticeLines(claimed), conflict };
}

async function materialFor({ books, asAgent }: Conducting, { role, work }: LaunchRow): Promise<string> {
  if (role === 'planner') {
    const parts = books.read(({ db }) =>
      partsOf(db, work).map(({ node, after }) => {
        const { title, body, criteria, paths } = cardOf(db, node);
        return { id: node.id, title, body, criteria, paths, after };
      }),
    );
    return `The present draft, with the owner's edits:\n${JSON.stringify(parts)}`;
  }
  const [{ patch }, { items }] = await Promise.all([
    asAgent('work.diff', { id: work }),
    asAgent('work.evidence', { id: work }),
  ]);
  const runs = items.flatMap(({ proof, command, outcome, fresh }) =>
    proof ? `- ${shortened(command)}: ${outcome}${fresh ? '' : ', on earlier code'}` : [],
  );
  return `The tests that Telar saw it run:\n${runs.join('\n') || 'None.'}\n\nIts diff:\n${shortened(patch, diffShown)}`;
}

/** Work that comes back finds its worktree on top of the branch that it is to join, if it conflicts with that. */
async function meetConflict(
  { books, workshop, recovery, cwd }: Conducting,
  { work, project, folder, autopilot }: LaunchRow,
): Promise<Tidings['conflict']> {
  if (books.read(({ db }) => lastKeyOf(db, work)) === 0) return undefined;
  const run =
    autopilot &&
    books.read(({ db }) =>
      db.get(query.selectFrom('autopilots').select('branch').where('id', '=', autopilot)),
    );
  const branch = run ? run.branch : (await groundOf(folder)).base;
  const caughtUp = await catchUpWithBranch(
    workshop,
    books,
    recovery,
    { top: folder, folder: cwd, project },
    work,
    branch,
  );
  return caughtUp && { branch, files: caughtUp.files };
}

async function setUp(
  conducting: Conducting,
  launch: LaunchRow,
  mark: string,
  signal: AbortSignal,
): Promise<void> {
  const { id, books, cwd, mask } = conducting;
  const command = books.read(({ db }) => setUpCommands.read(db)?.[launch.project]);
  if (command) {
    await books.write((call) =>
      addEntry(call, id, { kind: 'tool', tool: 'set-up', call_id: mark, text: command }),
    );
    const { env } = await environmentOf(conducting, launch, mark);
    let printed = '';
    const options = {
      cwd,
      env,
      signal: AbortSignal.any([signal, AbortSignal.timeout(longestSetUp)]),
      onOutput: (text: string) => (printed = (printed + text).slice(-4 * kept.output)),
    };
    const { exitCode } = await runProgram(command, options);
    const output = fitForKeeping(printed, mask, kept.output);
    await books.write((call) =>
      [runningTool(call.db, id, mark) ?? []]
        .flat()
        .forEach((tool) => completeTool(call, tool, output, exitCode !== 0)),
    );
    if (exitCode !== 0)
      throw new TelarError(
        'conflict',
        say('launches.setUpFailed', {
          command: shortened(command),
          exitCode,
          words: output.trim().slice(-1000),
        }),
      );
  }
  await books.write((call) => reachStage(call, launch.work, 'set_up'));
}

/** A session that has read confidential work is cleared for what is said about it. */
function takeMessages(call: Call, id: string): string[] {
  const sight = findSession(call.db, id)?.tainted ? 'tainted' : 'public';
  const notices = inbox.take(
    { ...call, actor: { kind: 'agent', name: id, sight } },
    { operation: 'session.listen', input: {} },
  );
  return noticeLines({ notices });
}
