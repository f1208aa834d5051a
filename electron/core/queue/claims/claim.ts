import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import type { Head } from '#core/kernel/git/head.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { isReady, obstaclesTo } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { shellWord } from '#shared/shell-words.ts';
import { iso, second } from '#shared/time.ts';
import type { Message } from '#shared/wording.ts';
import { findCollision, footprintOf, type Footprint } from './collisions.ts';
import { addDefaultLinks } from './default-links.ts';
import {
  endLease,
  expiryFor,
  latestLease,
  leaseOfSession,
  leaseOnWork,
  renewLease,
  updateLease,
  type LeaseRow,
} from './leases.ts';
import { isSilent } from './owner-waits.ts';

export interface ClaimTerms {
  ttlSeconds: number;
  profile?: string;
  takeOver?: boolean;
  head?: Head;
}

/** Claiming what the caller already holds renews that lease and changes nothing else. */
export function claim(call: Call, work: NodeRow, terms: ClaimTerms): LeaseRow {
  const { db, now, actor, place } = call;
  const ttl = terms.ttlSeconds * second;
  const current = leaseOnWork(db, work.id);
  if (current?.session === actor.name) return renewLease(db, updateLease(db, current, { ttl }), now);

  if (current === undefined) expectReady(call, work);
  else expectTakeOver(call, current, terms.takeOver ?? false);
  expectProfile(work, terms.profile);
  expectNoOtherLease(call);
  addDefaultLinks(call, work);
  const footprint = wantedFootprint(call, work);
  const collision = findCollision(db, footprint);
  if (collision !== undefined) throw collision;

  endLease(call, work.id);
  updateNode(call, work.id, { status: 'open', ready_at: null });
  appendLine(call, work.id, {
    kind: 'started',
    text: startedText(terms, current),
    boilerplate: true,
  });
  return db.returning(
    query
      .insertInto('leases')
      .values({
        work: work.id,
        generation: (latestLease(db, work.id)?.generation ?? 0) + 1,
        session: actor.name,
        state: 'live',
        project: footprint.project,
        profile: terms.profile ?? null,
        ttl,
        started_at: now,
        renewed_at: now,
        expires_at: expiryFor(db, actor.name, now + ttl),
        tree: place.tree ?? place.cwd ?? null,
        branch: terms.head?.branch ?? null,
        first_commit: terms.head?.commit ?? null,
      })
      .returningAll(),
  );
}

export function expectNoOtherLease({ db, actor }: ReadCall): void {
  const own = leaseOfSession(db, actor.name);
  if (own === undefined) return;
  throw new TelarError(
    'conflict',
    say('queue.oneClaim', { work: own.work }),
    `Close it first, or: telar work release ${own.work}`,
  );
}

function wantedFootprint({ db, place }: ReadCall, work: NodeRow): Footprint {
  return footprintOf(db, { work: work.id, project: work.project ?? place.project ?? null });
}

export function expectReady({ db, now }: ReadCall, work: NodeRow): void {
  if (isReady(work, now)) return;
  const obstacles = obstaclesTo(db, work, now).map(({ said }) => say('kernel.sentence', { clause: said }));
  throw new TelarError(
    'not_ready',
    say('queue.notReady', { work: work.id, obstacles }),
    'Take the next that is: telar work claim',
  );
}

function expectTakeOver({ db, now, place }: ReadCall, lease: LeaseRow, asked: boolean): void {
  const isPossible = lease.tree === (place.tree ?? place.cwd ?? null) && isSilent(db, lease, now);
  if (isPossible && asked) return;
  const condition = asked ? say('queue.takeOverTerms') : '';
  throw new TelarError(
    'already_claimed',
    say('queue.alreadyClaimed', {
      session: lease.session,
      work: lease.work,
      renewedAt: iso(lease.renewed_at),
      condition,
    }),
    isPossible
      ? `It has gone silent in this working tree: telar work claim ${lease.work} --take-over`
      : 'Take the next that is ready: telar work claim',
  );
}

function expectProfile({ id, profile }: NodeRow, claimedAs: string | undefined): void {
  if (profile === null || profile === claimedAs) return;
  throw new TelarError(
    'not_ready',
    say('queue.otherProfile', { id, profile }),
    `If that is yours: telar work claim ${id} --profile ${shellWord(profile)}`,
  );
}

function startedText({ head }: ClaimTerms, takenFrom: LeaseRow | undefined): Message {
  if (takenFrom === undefined && head === undefined) return say('log.bareStart');
  const what = takenFrom ? say('log.tookOver', { session: takenFrom.session }) : say('log.began');
  const branch = head?.branch ? say('log.onBranch', { branch: head.branch }) : '';
  return say('log.started', {
    what,
    branch,
    commit: head ? say('log.atCommit', { commit: head.commit.slice(0, 10) }) : '',
  });
}
