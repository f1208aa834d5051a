import { capabilityOf } from '#core/identity/sessions/capability.ts';
import { agentOf, sessions, type SessionRow } from '#core/identity/sessions/sessions.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode, toSummary } from '#core/loom/cards/rows.ts';
import { balanceOf, sessionAccount } from '#core/oversight/budgets/ledger.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import type { Agent, SessionInTree } from '#shared/operations/oversight/agents.ts';
import { iso } from '#shared/time.ts';
import { allPaused, defaultLevel } from './autonomy.ts';
import { jobsGoOn } from './jobs-in-pause.ts';
import { lastAgentOn, scorecardOf } from './scorecards.ts';

const deedsShown = 50;
const spotChecksOffered = 5;
const closedWorkLookedAt = 200;

function knownAgents(db: Reader): string[] {
  const seen = db.all(query.selectFrom('sessions').select(['host', 'profile']).distinct()).map(agentOf);
  const configured = db.all(query.selectFrom('agents').select('id')).map(({ id }) => id);
  return [...new Set([...seen, ...configured])].sort();
}

export function expectKnownAgent(db: Reader, id: string): void {
  const known = knownAgents(db);
  if (known.includes(id)) return;
  throw new TelarError(
    'not_found',
    say('oversight.noSuchAgent', { id, known: known.join(', ') || say('oversight.noneYet') }),
    'telar agent list',
  );
}

function presentAgent(call: ReadCall, id: string): Agent {
  const { db } = call;
  const row = db.get(query.selectFrom('agents').selectAll().where('id', '=', id));
  const deeds = query
    .selectFrom('deeds')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('agent', '=', id);
  return {
    id,
    level: row?.level ?? defaultLevel,
    paused: row?.paused === 1,
    scorecard: scorecardOf(call, id),
    deedsToReview: db.one(deeds.where('reviewed', '=', 0)).count,
  };
}

export function presentAgents(call: ReadCall): Output<'agent.list'> {
  return {
    allPaused: allPaused.read(call.db) ?? false,
    jobs: allPaused.read(call.db) && !jobsGoOn.read(call.db) ? 'stop' : 'run',
    items: knownAgents(call.db).map((id) => presentAgent(call, id)),
  };
}

export function presentDetail(call: ReadCall, agent: string): Output<'agent.get'> {
  const { db } = call;
  const trusts = db.all(query.selectFrom('trusts').select('destination').where('agent', '=', agent));
  const deeds = db.all(
    query
      .selectFrom('deeds')
      .select(['id', 'command', 'destination', 'work', 'at'])
      .where((eb) => eb.and({ agent, reviewed: 0 }))
      .orderBy('id')
      .limit(deedsShown),
  );
  const closed = db.all(
    query
      .selectFrom('nodes')
      .selectAll()
      .where('closed_at', 'is not', null)
      .orderBy('closed_at', 'desc')
      .limit(closedWorkLookedAt),
  );
  const isUnevaluated = (work: string): boolean =>
    db.get(
      query.selectFrom('evaluations').select('at').where('work', '=', work).where('kind', '!=', 'check'),
    ) === undefined;
  return {
    ...presentAgent(call, agent),
    trustedOn: trusts.map(({ destination }) => toSummary(requireNode(db, destination))),
    deeds: deeds.map((deed) => ({ ...deed, at: iso(deed.at) })),
    toSpotCheck: closed
      .filter(({ id, cancelled }) => !cancelled && lastAgentOn(db, id) === agent && isUnevaluated(id))
      .slice(0, spotChecksOffered)
      .map(toSummary),
  };
}

/** A session, then each of its delegates with theirs. */
export function presentTree(call: ReadCall, session: SessionRow): SessionInTree[] {
  const { db, now } = call;
  const { name, person, depth, ended_at, expires_at } = session;
  const lease = leaseOfSession(db, name);
  const { paths, secrets, cleared } = capabilityOf(
    { ...call, place: { project: lease?.project ?? undefined } },
    session,
  );
  const { limit, spent } = balanceOf(db, sessionAccount(name));
  const running = expires_at !== null && expires_at <= now ? 'expired' : 'active';
  const own: SessionInTree = {
    id: name,
    agent: agentOf(session),
    person,
    depth,
    state: ended_at === null ? running : 'ended',
    work: lease?.work,
    paths,
    secrets,
    cleared,
    tainted: session.tainted === 1,
    expiresAt: iso(expires_at),
    limit,
    spent,
    startedAt: iso(session.started_at),
  };
  return [
    own,
    ...db.all(sessions.where('parent', '=', session.key)).flatMap((child) => presentTree(call, child)),
  ];
}
