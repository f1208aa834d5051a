import { sql } from 'kysely';
import { normalize } from 'pathe';
import { findSession, sessions, type SessionRow } from '#core/identity/sessions/sessions.ts';
import { findCheckout, realPath } from '#core/kernel/disk/checkout.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import { hour, minute } from '#shared/time.ts';
import type { Step } from './steps.ts';

/** The sessions that the hosts' own records show at work after a moment, and where. */
export type HostRecords = (since: number) => Promise<{ session: string; folder: string }[]>;

/** How long a session is taken to go on, when it has claimed nothing and never said that it ended. */
const presumedActive = hour;

/**
 * Whether what changed between two looks at a tree may be an agent's all the same: one was at work there that the guard
 * never saw, or a call of one could not be recorded.
 */
export async function mayBeAnAgents(
  books: Books,
  { top, changes }: Step,
  hostRecords: HostRecords,
): Promise<boolean> {
  const { at, since: lookedAt } = changes[0];
  const since = lookedAt ?? at;
  const isHere = (folder: string | null): boolean => {
    if (folder === null) return false;
    const real = normalize(realPath(folder));
    return (
      pathBelow(top, real) !== undefined && pathBelow(findCheckout(real)?.tree ?? top, top) !== undefined
    );
  };
  const isSeenByTelar = books.read(
    ({ db }) =>
      hadFault(db, top, since, at) ||
      unguardedHolders(db, at).some(({ tree }) => isHere(tree)) ||
      unguardedCallers(db, since, at).some(({ folder }) => isHere(folder)),
  );
  if (isSeenByTelar) return true;
  const recorded = (await hostRecords(since)).filter(({ folder }) => isHere(folder));
  return books.read(({ db }) => recorded.some(({ session }) => isUnguarded(db, findSession(db, session))));
}

function isUnguarded(db: Reader, session: Pick<SessionRow, 'name' | 'hooked'> | undefined): boolean {
  if (session === undefined) return true;
  const asked = query.selectFrom('tool_calls').select('key').where('session', '=', session.name);
  return session.hooked === 0 && db.get(asked) === undefined;
}

function hadFault(db: Reader, top: string, since: number, until: number): boolean {
  const faulty = query
    .selectFrom('tool_calls')
    .select('key')
    .where('fault_wording', 'is not', null)
    .where('ended_at', '>=', since)
    .where('started_at', '<=', until)
    .where(sql<boolean>`instr(reach, json_quote(${top}))`);
  return db.get(faulty) !== undefined;
}

/** A tree is looked at when a claim begins and when it ends, or just after one that runs out. */
function unguardedHolders(db: Reader, at: number): { tree: string | null }[] {
  const held = query
    .selectFrom('leases')
    .innerJoin('sessions', 'sessions.name', 'leases.session')
    .select(['tree', 'name', 'hooked'])
    .where('hooked', '=', 0)
    .where('leases.started_at', '<', at)
    .where(sql<boolean>`coalesce(leases.ended_at + iif(state = 'ended', 0, ${minute}), ${at}) >= ${at}`);
  return db.all(held).filter((holder) => isUnguarded(db, holder));
}

function unguardedCallers(db: Reader, since: number, until: number): SessionRow[] {
  const callers = sessions
    .where('hooked', '=', 0)
    .where('host', 'is not', null)
    .where('started_at', '<=', until)
    .where(sql<boolean>`coalesce(ended_at, started_at + ${presumedActive}) >= ${since}`)
    .where('name', 'not in', query.selectFrom('leases').select('session'));
  return db.all(callers).filter((session) => isUnguarded(db, session));
}
