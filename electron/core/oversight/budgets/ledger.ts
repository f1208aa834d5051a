import { sql } from 'kysely';
import { inheritanceOf } from '#core/identity/sessions/capability.ts';
import type { SessionRow } from '#core/identity/sessions/sessions.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { say } from '#shared/messages/say.ts';
import type { Budget, Spent } from '#shared/operations/oversight/budgets.ts';
import { measures, warningShare } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';

// Spending is summed as it happens, an account a row, so a check costs the same however long the history.

export interface Account {
  /** Whose it is, and for a person the period, as in `person-1 day`. */
  scope: string;
  /** The scope, with the present day or month if it has a period. */
  key: string;
  label: Message;
}

export interface Balance extends Account {
  limit: Budget;
  spent: Spent;
  warned: boolean;
}

const nothing: Spent = { actions: 0, minutes: 0, tokens: 0, usd: 0 };

/** Days and months are those of this machine's clock. */
export function personAccount(person: string, period: 'day' | 'month', now: number): Account {
  const date = new Date(now);
  const when = [date.getFullYear(), date.getMonth() + 1, ...(period === 'day' ? [date.getDate()] : [])].join(
    '-',
  );
  const scope = `${person} ${period}`;
  return { scope, key: `${scope} ${when}`, label: say('oversight.personsBudget', { person, period }) };
}

export function workAccount(work: string): Account {
  return { scope: work, key: work, label: say('oversight.worksBudget', { work }) };
}

export function sessionAccount(name: string): Account {
  return {
    scope: `session ${name}`,
    key: `session ${name}`,
    label: say('oversight.sessionsBudget', { name }),
  };
}

/** All that a session's spending counts against: its person, its work, itself and every session above it. */
export function accountsOf({ now }: ReadCall, session: SessionRow, work: string | undefined): Account[] {
  return [
    personAccount(session.person, 'day', now),
    personAccount(session.person, 'month', now),
    ...(work === undefined ? [] : [workAccount(work)]),
    ...[...inheritanceOf(session).ancestors, session.name].map(sessionAccount),
  ];
}

export function setLimit({ db }: Call, { scope }: Account, limit: Budget): void {
  db.run(query.deleteFrom('budgets').where('scope', '=', scope));
  if (measures.some((measure) => limit[measure] !== undefined)) {
    db.run(query.insertInto('budgets').values({ scope, amounts: JSON.stringify(limit) }));
  }
}

// As JSON a list is one parameter, so these are the same statements at any depth of delegation.
const limitsOf = prepared(({ accounts }: { accounts: string }) =>
  raw(
    sql<Row<'budgets'> & Partial<Row<'spending'>>>`
      select budgets.*, spending.* from json_each(${accounts}) as wanted
        cross join budgets on budgets.scope = wanted.value ->> 'scope'
        left join spending on spending.account = wanted.value ->> 'key'`,
  ),
);
const addSpending = prepared(({ keys, actions, minutes, tokens, usd }: Spent & { keys: string }) =>
  raw(
    sql`
      insert into spending (account, actions, minutes, tokens, usd)
        select value, ${actions}, ${minutes}, ${tokens}, ${usd} from json_each(${keys}) where true
      on conflict do update set actions = actions + excluded.actions, minutes = minutes + excluded.minutes,
        tokens = tokens + excluded.tokens, usd = usd + excluded.usd`,
  ),
);

/** The balances of those accounts that have a limit. Most have none, and then this is one query. */
export function limitedBalances(db: Reader, accounts: Account[]): Balance[] {
  const rows = db.all(limitsOf({ accounts: JSON.stringify(accounts) }));
  return accounts.flatMap((account) => {
    const row = rows.find(({ scope }) => scope === account.scope);
    return row === undefined ? [] : toBalance(account, row.amounts, row);
  });
}

export function balanceOf(db: Reader, account: Account): Balance {
  const budget = db.get(query.selectFrom('budgets').select('amounts').where('scope', '=', account.scope));
  const spending = db.get(query.selectFrom('spending').selectAll().where('account', '=', account.key));
  return toBalance(account, budget?.amounts ?? '{}', spending ?? {});
}

function toBalance(account: Account, amounts: string, row: Partial<Row<'spending'>>): Balance {
  const spent = Object.fromEntries(measures.map((measure) => [measure, row[measure] ?? 0])) as Spent;
  return { ...account, limit: JSON.parse(amounts) as Budget, spent, warned: row.warned === amounts };
}

export function charge({ db }: Call, accounts: Account[], amounts: Partial<Spent>): void {
  db.run(addSpending({ ...nothing, ...amounts, keys: JSON.stringify(accounts.map(({ key }) => key)) }));
}

/** Words for the first measure of which at least `share` is gone, such as "18 of 20 actions". */
export function usedUp({ limit, spent }: Balance, share = 1): Message | undefined {
  const measure = measures.find((each) => spent[each] >= (limit[each] ?? Infinity) * share);
  if (measure === undefined) return undefined;
  const reported = measure === 'tokens' || measure === 'usd' ? say('oversight.asReported') : '';
  return say('oversight.spentOf', {
    spent: Number(spent[measure].toFixed(2)),
    limit: limit[measure] ?? 0,
    measure,
    reported,
  });
}

/** Each budget warns once for each limit that it is given. */
export function warnOfLowBalances(call: Call, all: Balance[]): void {
  for (const balance of all) {
    const used = balance.warned ? undefined : usedUp(balance, warningShare);
    if (used === undefined) continue;
    call.db.run(
      query
        .updateTable('spending')
        .set({ warned: JSON.stringify(balance.limit) })
        .where('account', '=', balance.key),
    );
    call.notify({
      kind: 'warning',
      text: `${usedUp(balance) ? 'All' : 'Most'} of ${balance.label.text} is spent: ${used.text}. Log where you are, then close or hand off.`,
    });
  }
}
