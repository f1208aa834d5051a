import { launchOf } from '#core/hosts/launches/launches.ts';
import { findSession, sessionOf, type SessionRow } from '#core/identity/sessions/sessions.ts';
import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { accountsOf, charge, limitedBalances, warnOfLowBalances } from '#core/oversight/budgets/ledger.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import type { Price, ReplyUsage, usageOperations } from '#shared/operations/hosts/usage.ts';
import { dayOf, iso } from '#shared/time.ts';
import { costOfWork } from './cost.ts';
import { estimate, ownersPrices, pricesIn } from './prices.ts';

type UsageRow = Row<'model_replies'>;

const replyKnownAs = prepared(({ host, id }: Pick<UsageRow, 'host' | 'id'>) =>
  query.selectFrom('model_replies').selectAll().where('host', '=', host).where('id', '=', id),
);

const reportedFor = prepared(({ root, source }: Pick<Row<'usage_sources'>, 'root' | 'source'>) =>
  query.selectFrom('usage_sources').select('tokens').where('root', '=', root).where('source', '=', source),
);

const tokensIn = (row: UsageRow | undefined): number =>
  row ? row.input + row.cache_read + row.cache_write + row.output : 0;

export const usageHandlers: Handlers<typeof usageOperations> = {
  'usage.record'(call, { replies }) {
    const session = sessionOf(call);
    const lease = launchOf(call.db, session.root) ?? leaseInHand(call, session);
    const prices = pricesIn(call.db);
    for (const reply of replies) record(call, { session, lease, prices }, reply);
    warnOfLowBalances(call, limitedBalances(call.db, accountsOf(call, session, lease?.work)));
    return {};
  },

  'usage.get'({ db }, { work }) {
    requireNode(db, work, 'work');
    return costOfWork(db, work);
  },

  'price.list': ({ db }) => ({ items: [...pricesIn(db)].map(([model, price]) => ({ model, ...price })) }),

  'price.set'(call, { model, input, output, cacheRead = input, cacheWrite = input }) {
    const price = { input, cacheRead, cacheWrite, output };
    ownersPrices.write(call.db, { ...ownersPrices.read(call.db), [model]: price });
    call.changed('prices');
    return { model, ...price };
  },
};

/** Records are read when a turn ends, which is often just after the close. */
function leaseInHand({ db }: Call, { name, root }: SessionRow): Row<'leases'> | undefined {
  const lease = db.get(
    query.selectFrom('leases').selectAll().where('session', '=', name).orderBy('started_at', 'desc'),
  );
  const requestedAt = findSession(db, root)?.requested_at ?? 0;
  return (lease?.ended_at ?? Infinity) >= requestedAt ? lease : undefined;
}

/** The first release reported the tokens of whole transcripts, and no money. */
function wasReported({ db }: Call, { root }: SessionRow, { upTo }: ReplyUsage): boolean {
  return (
    upTo !== undefined && upTo.tokens <= (db.get(reportedFor({ root, source: upTo.source }))?.tokens ?? 0)
  );
}

interface Recording {
  session: SessionRow;
  /** The claim or the launch whose work is charged. */
  lease: Pick<Row<'leases'>, 'work' | 'started_at'> | undefined;
  prices: ReadonlyMap<string, Price>;
}

/** A reply is counted once, by its id, whichever session's records repeat it. Only what it has gained is charged. */
function record(call: Call, { session, lease, prices }: Recording, reply: ReplyUsage): void {
  const key = { host: call.actor.host ?? session.host ?? 'other', id: reply.id };
  const before = call.db.get(replyKnownAs(key));
  const keepsOwnFigure = reply.usd === undefined && before?.estimated === 0;
  const usd = keepsOwnFigure ? before.usd : (reply.usd ?? estimate(prices, reply) ?? null);
  const at = before?.at ?? Math.min(Date.parse(reply.at ?? iso(call.now)), call.now);
  const isReported = wasReported(call, session, reply);
  const work = lease && !(isReported && at < lease.started_at) ? lease.work : null;
  const row: UsageRow = {
    ...key,
    at,
    day: dayOf(iso(at)),
    session: before?.session ?? session.name,
    work: before ? before.work : work,
    model: reply.model ?? null,
    input: reply.input,
    cache_read: reply.cacheRead,
    cache_write: reply.cacheWrite,
    output: reply.output,
    usd,
    estimated: keepsOwnFigure || reply.usd !== undefined ? 0 : 1,
  };
  const added = { tokens: tokensIn(row) - tokensIn(before), usd: (usd ?? 0) - (before?.usd ?? 0) };
  const isSame = added.tokens === 0 && added.usd === 0 && row.estimated === (before?.estimated ?? 1);
  const isAnothers = row.session !== session.name && findSession(call.db, row.session)?.root !== session.root;
  // The host's own figure may be under the estimate, but an agent cannot give itself money back.
  const isRefund = added.tokens < 0 || (added.usd < 0 && !call.actor.byHook);
  if (isSame || isRefund || isAnothers) return;
  call.db.run(query.replaceInto('model_replies').values(row));
  const spender = findSession(call.db, row.session) ?? session;
  charge(
    call,
    accountsOf({ ...call, now: at }, spender, row.work ?? undefined),
    isReported ? { usd: added.usd } : added,
  );
}
