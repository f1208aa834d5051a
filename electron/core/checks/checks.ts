import { lastReview } from '#core/attribution/ledger.ts';
import { applicableTo } from '#core/context/applicable.ts';
import type { ReadCall } from '#core/dispatch/call.ts';
import { cardOf, readRevision } from '#core/nodes/cards.ts';
import type { NodeRow } from '#core/nodes/rows.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import type { Check } from '#shared/operations/checks.ts';
import { iso } from '#shared/time.ts';

export function checksOf(db: Reader, work: NodeRow): Check[] {
  return applicableTo(db, work).rules.flatMap((rule): Check | [] => {
    const { check: command } = cardOf(db, rule);
    if (command === undefined) return [];
    const named = { rule: rule.id, title: rule.title, command };
    if (!ownerHasSeen(db, rule, command)) return { ...named, status: 'unreviewed' };
    // A result counts only for the very command that gave it.
    const result = db.get(
      query
        .selectFrom('check_results')
        .selectAll()
        .where((eb) => eb.and({ work: work.id, rule: rule.id, command })),
    );
    if (result === undefined) return { ...named, status: 'due' };
    return {
      ...named,
      status: result.exit_code === 0 ? 'passed' : 'failed',
      at: iso(result.at),
      output: result.output,
    };
  });
}

/** The owner may close work without them, having judged it some other way. */
export function expectChecksPassed({ db, actor }: ReadCall, work: NodeRow): void {
  if (actor.kind === 'owner') return;
  const open = checksOf(db, work).filter(({ status }) => status === 'due' || status === 'failed');
  if (open.length === 0) return;
  const faults = open
    .slice(0, 10)
    .map(({ rule, status }) => `${rule} ${status === 'due' ? 'has not run' : 'failed'}`);
  throw new TelarError(
    'not_ready',
    `${work.id} closes when its checks pass: ${faults.join(', ')}.`,
    'telar verify',
  );
}

/** A check runs without the guard, so the owner must have written this very command or reviewed it. */
function ownerHasSeen(db: Reader, rule: NodeRow, command: string): boolean {
  const reviewed = lastReview(db, rule.id).version;
  let introducedByOwner = false;
  for (let version = rule.version; version >= 1; version--) {
    const { card, author } = readRevision(db, rule.id, version);
    if (card.check !== command) break;
    if (version <= reviewed) return true;
    introducedByOwner = author.kind === 'human';
  }
  return introducedByOwner;
}
