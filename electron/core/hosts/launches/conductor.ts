import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { lastKeyOf } from '#core/code/changes/changes.ts';
import { endCallsOf } from '#core/code/changes/settle.ts';
import { liftOverlay } from '#core/code/trees/overlay.ts';
import { folderIn } from '#core/hosts/worktrees/worktrees.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import type { JobTools } from '#core/kernel/background/jobs.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { endMarked } from '#core/kernel/programs/marked.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { releaseWork } from '#core/queue/claims/release.ts';
import { putOnHold } from '#core/queue/work/holds.ts';
import { CannotWrite } from '#db/group-commit.ts';
import { query } from '#db/query.ts';
import { causeOf, toFailure } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { quoted, say } from '#shared/messages/say.ts';
import { second } from '#shared/time.ts';
import type { Conditions, Conducting } from './conditions.ts';
import { endingOf, HostFault, type Ending } from './endings.ts';
import { follow, keepClaim } from './following.ts';
import {
  launchOf,
  liveLaunch,
  requireLaunch,
  storedMessage,
  updateLaunch,
  type LaunchRow,
} from './launches.ts';
import { ready } from './readying.ts';
import { whatNext } from './sleeping.ts';
import { abandonTools, addNotice } from './transcript.ts';
import { filesOf, noProgress, progressOf, turnOf } from './turns.ts';

/** Takes a launch through its turns until it ends. All its state is in rows and files, so any core can take over at any point. */
export async function conduct(conditions: Conditions, id: string, books: JobTools): Promise<void> {
  const files = filesOf(join(conditions.dataFolder, dataFiles.launches), id);
  const live = (): LaunchRow | undefined => books.read(({ db }) => liveLaunch(db, id));
  for (let launch = live(); launch !== undefined; launch = live()) {
    const { host, project } = launch;
    const conducting: Conducting = {
      ...conditions,
      id,
      books,
      files,
      // Its worktree may get another name while it starts.
      get cwd() {
        return books.read(({ db }) =>
          folderIn(requireLaunch(db, id).folder, requireProject(db, project).path),
        );
      },
      asAgent: (operation, input) => conditions.asAgent(id, host, conducting.cwd)(operation, input),
    };
    const { mark } = books.read(({ db }) => turnOf(db, id)) ?? {};
    await step(conducting, launch).catch(async (thrown: unknown) => {
      if (toFailure(thrown).code === 'unreachable') throw thrown;
      // A restore may have put another loom in place, which knows nothing of these processes.
      if (mark) await endMarked(mark);
      await fail(conducting, thrown);
    });
  }
}

async function step(conducting: Conducting, launch: LaunchRow): Promise<void> {
  const { id, books } = conducting;
  if (launch.status === 'starting') return start(conducting);
  if (launch.status === 'running') {
    const cut = await follow(conducting);
    return conclude(conducting, (call) => {
      const turn = turnOf(call.db, id);
      return endingOf(call, requireLaunch(call.db, id), turn ? progressOf(turn) : noProgress, cut);
    });
  }
  await keepClaim(conducting);
  const next = (call: ReadCall): ReturnType<typeof whatNext> => whatNext(call, requireLaunch(call.db, id));
  if (books.read(next) === undefined)
    return books.pause(launch.waits_for === 'rate_limit' ? second : 20 * second, [
      'launches',
      'claims',
      'cards',
      'approvals',
      'questions',
    ]);
  await books.write((call) => {
    const decided = next(call);
    if (decided === 'wake')
      updateLaunch(call, launch, {
        status: 'starting',
        waits_for: null,
        wakes_at: null,
        reason_wording: null,
      });
    else if (decided) end(call, conducting, decided);
  });
}

/** The owner may stop it in the middle of a long set-up. */
async function start(conducting: Conducting): Promise<void> {
  const { id, books } = conducting;
  const stopper = new AbortController();
  const isStopped = (): boolean => books.read(({ db }) => launchOf(db, id)?.stop_wording) !== null;
  async function watch(): Promise<void> {
    while (!stopper.signal.aborted && !isStopped()) await books.pause(second, ['launches']);
  }
  await clearTurn(conducting);
  if (isStopped()) throw new Error('It was stopped before it started.');
  void watch().then(
    () => stopper.abort(),
    (thrown: unknown) => stopper.abort(thrown),
  );
  await ready(conducting, stopper.signal).finally(() => stopper.abort());
}

/** Leaves nothing of the last process: no descendant, and no file in the worktree. */
async function clearTurn({ id, books, files, workshop }: Conducting): Promise<void> {
  const turn = books.read(({ db }) => turnOf(db, id));
  if (turn === undefined) return;
  await endMarked(turn.mark);
  await endCallsOf(workshop, books, id);
  await liftOverlay(files.overlay);
}

async function conclude(conducting: Conducting, decide: (call: Call) => Ending): Promise<void> {
  await clearTurn(conducting);
  await conducting.books.write((call) => end(call, conducting, decide(call)));
  await rm(conducting.files.folder, { recursive: true, force: true });
}

/** On a full disk it has to wait for room in order to say so. */
async function fail(conducting: Conducting, thrown: unknown): Promise<void> {
  const { id, books, files } = conducting;
  if (books.read(({ db }) => liveLaunch(db, id)) === undefined) return;
  const decide = ({ db }: Call): Ending => {
    const stop = storedMessage(requireLaunch(db, id).stop_wording);
    return stop
      ? { status: 'stopped', reason: stop }
      : { status: 'failed', reason: quoted(causeOf(thrown)), isHostsFault: thrown instanceof HostFault };
  };
  await clearTurn(conducting).catch(() => {});
  await rm(files.folder, { recursive: true, force: true });
  for (;;) {
    try {
      return await books.write((call) => end(call, conducting, decide(call)));
    } catch (failure) {
      if (!(failure instanceof CannotWrite)) throw failure;
      await books.pause(5 * second);
    }
  }
}

function end(call: Call, { id, tidying }: Conducting, ending: Ending): void {
  const { db, now } = call;
  const launch = requireLaunch(db, id);
  const { status, reason } = ending;
  const reason_wording = reason ? JSON.stringify(reason.wording) : null;
  db.run(query.deleteFrom('turns').where('launch', '=', id));
  abandonTools(call, id);
  if (reason) addNotice(call, id, reason);
  if (status === 'waiting') {
    if (ending.question)
      putOnHold(call, launch.work, {
        needed: ending.question,
        evidence: say('launches.endedWithQuestion'),
        author: { kind: 'ai', name: id },
        quiet: false,
      });
    return updateLaunch(call, launch, {
      status,
      reason_wording,
      waits_for: ending.waitsFor,
      wakes_at: ending.wakesAt ?? null,
    });
  }
  const held = leaseOfSession(db, id)?.work;
  if (held)
    releaseWork(call, held, { text: reason ?? say('log.released'), author: telarAuthor, boilerplate: true });
  db.run(query.updateTable('sessions').set({ ended_at: now }).where('name', '=', id));
  updateLaunch(call, launch, {
    status,
    reason_wording,
    waits_for: null,
    wakes_at: null,
    stop_wording: null,
    ended_at: now,
    is_hosts_fault: ending.isHostsFault ? 1 : 0,
  });
  if (launch.role === 'planner' && lastKeyOf(db, launch.work) === 0) tidying.begin(call, launch.work);
}
