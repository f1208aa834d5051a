import { join } from 'node:path';
import { lastKeyOf } from '#core/code/changes/changes.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { enqueue, type JobKind } from '#core/kernel/background/jobs.ts';
import type { Books, Call } from '#core/kernel/dispatch/call.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { ownersEnvironment } from '#core/kernel/programs/owners-environment.ts';
import { authorOf, type Author } from '#core/loom/authorship/author.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { partsJoined } from '#core/queue/plans/plans.ts';
import { settleReview } from '#core/queue/review/reviews.ts';
import { finishClosing } from '#core/queue/work/closing.ts';
import { workJudged } from '#core/queue/work/occasions.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import { toFailure } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { attemptNamed, attemptsOf, failAttempt, Progress, updateAttempt } from './attempts.ts';
import { settleMove, type Binding } from './moving.ts';
import { workLanded } from './occasions.ts';
import { planLanding, type Request, nothingToLand } from './plan.ts';
import { cannotLand } from './refusal.ts';
import { land, publish, type Arrival } from './steps.ts';
import { removeTrialTree, TrialTree } from './trial-tree.ts';

interface Intent extends Request {
  id: string;
  repository: string | undefined;
  author: Author;
}

/** Landings take turns, and each is planned anew when its turn comes: the one before it has moved the branch. */
export class Landings {
  readonly workshop: Workshop;
  readonly mask: Mask;
  readonly #folder: string;
  readonly #stoppers = new Map<string, AbortController>();

  readonly job: JobKind<Intent> = {
    name: 'land',
    atOnce: 1,
    run: (intent, books) => this.#settling(intent, books, () => this.#attempt(intent, books)),
    recover: (intent, books) => this.#settling(intent, books, () => this.#recover(intent, books)),
  };

  constructor({ workshop, mask, folder }: { workshop: Workshop; mask: Mask; folder: string }) {
    this.workshop = workshop;
    this.mask = mask;
    this.#folder = folder;
  }

  /** Returns the attempt's id. A client that asks again is given the one that is under way. */
  begin(call: Call, request: Request, repository: string | undefined): string {
    const { db, now, actor } = call;
    const { work, kind } = request;
    const [last] = attemptsOf(db, work);
    if (last?.status === 'running' && last.kind !== kind) throw cannotLand(say('landing.underWay', { work }));
    if (last?.status === 'running') return last.id;
    const id = nextId(db, 'landing');
    db.run(
      query.insertInto('landings').values({
        id,
        work,
        kind,
        status: 'running',
        started_at: now,
        mark: lastKeyOf(db, work),
        branch: kind === 'join' ? request.into : undefined,
        step_wording: JSON.stringify(say('landing.preparing').wording),
      }),
    );
    enqueue(call, this.job, { ...request, id, repository, author: authorOf(actor) });
    call.changed(work);
    return id;
  }

  stop(call: Call, work: string): void {
    const [last] = attemptsOf(call.db, work);
    if (last?.status !== 'running') throw cannotLand(say('landing.notUnderWay', { work }));
    const [stopper, stopped] = [this.#stoppers.get(last.id), cannotLand(say('landing.stopped'))];
    if (stopper) stopper.abort(stopped);
    else failAttempt(call, last, toFailure(stopped));
    call.changed(work);
  }

  /** However an attempt ends, its worktree goes and its row says how. */
  async #settling(intent: Intent, books: Books, act: () => Promise<Arrival>): Promise<void> {
    const { id, repository } = intent;
    if (books.read(({ db }) => attemptNamed(db, id)).status !== 'running') return;
    const [outcome] = await Promise.allSettled([act()]);
    if (outcome.status === 'rejected' && toFailure(outcome.reason).code === 'unreachable')
      throw outcome.reason;
    try {
      if (repository !== undefined) await removeTrialTree(repository, join(this.#folder, id));
    } finally {
      await books.write((call) =>
        outcome.status === 'fulfilled'
          ? arrive(call, intent, outcome.value)
          : failAttempt(call, intent, toFailure(outcome.reason)),
      );
    }
  }

  async #attempt(intent: Intent, books: Books): Promise<Arrival> {
    const { id } = intent;
    const { workshop, mask } = this;
    const stopper = new AbortController();
    const progress = new Progress(books, id, mask);
    this.#stoppers.set(id, stopper);
    try {
      const plan = await planLanding(workshop, books, intent);
      if (plan === undefined || plan.differences.length === 0)
        return { warnings: [nothingToLand(intent.work, plan)] };
      const tools = {
        env: await ownersEnvironment(),
        signal: stopper.signal,
        onOutput: progress.print,
        mask,
      };
      const trial = new TrialTree(join(this.#folder, id), plan, tools);
      const arrival = await (intent.kind === 'publish' ? publish : land)(
        { id, workshop, books, tools, trial, progress },
        plan,
        intent,
      );
      return { ...arrival, warnings: [...plan.warnings, ...arrival.warnings] };
    } finally {
      this.#stoppers.delete(id);
      await progress.flush();
    }
  }

  /** Nothing is begun again unasked, for days may have passed. */
  async #recover({ id, repository }: Intent, books: Books): Promise<Arrival> {
    const stored = books.read(({ db }) => attemptNamed(db, id)).binding;
    const binding = stored === null ? undefined : (JSON.parse(stored) as Binding);
    if (binding && repository && (await settleMove(repository, binding)))
      return { branch: binding.branch, commit: binding.to, warnings: [] };
    throw cannotLand(say('landing.cutShort'));
  }
}

/** To land work that waits for acceptance is to accept it. */
function arrive(
  call: Call,
  { id, work, kind, author }: Intent,
  { branch, commit, url, warnings }: Arrival,
): void {
  const warnings_wording = JSON.stringify(warnings.map(({ wording }) => wording));
  updateAttempt(call, id, {
    status: 'done',
    ended_at: call.now,
    branch,
    head: commit,
    url,
    warnings_wording,
    binding: null,
  });
  call.changed(work, 'disk');
  for (const each of kind === 'join' ? [] : [work, ...partsJoined(call.db, work)]) {
    settleReview(call, each);
    if (kind === 'land') workLanded.raise(call, each);
  }
  const accepts = kind === 'land' && requireNode(call.db, work).status === 'review';
  const text = url
    ? say('landing.published', { url })
    : commit
      ? say('landing.landed', { branch: branch ?? '', commit: commit.slice(0, 10) })
      : warnings[0];
  if (text && (commit || accepts))
    appendLine(call, work, { kind: accepts ? 'accepted' : 'action', text, author, boilerplate: true });
  if (!accepts) return;
  finishClosing(call, work);
  workJudged.raise(call, { work, kind: 'acceptance', passed: true });
}
