import { telarAuthor } from '#core/loom/authorship/author.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, reachFrom } from '#core/loom/links/graph.ts';
import { balanceOf, workAccount } from '#core/oversight/budgets/ledger.ts';
import { holdOn } from '#core/queue/work/readiness.ts';
import type { Reader } from '#db/store.ts';
import { measures } from '#shared/vocabulary.ts';
import type { Recorder } from './steps.ts';

/** Gives the card that stays the limits of the other that are kept outside its card. */
export function carryLimits(recorder: Recorder, keep: NodeRow, retire: NodeRow): void {
  carryRules(recorder, keep, retire);
  // They were given for one destination, and would now cover the hosts and secrets of two.
  if (retire.environment === 'production') recorder.endStandingApprovals(keep.id);
  if (keep.type !== 'work') return;
  carryHold(recorder, keep, retire);
  carryBudget(recorder, keep, retire);
}

/** A card has one parent, so the rules that came through the other's are linked directly. */
function carryRules(recorder: Recorder, keep: NodeRow, retire: NodeRow): void {
  const { db } = recorder.call;
  const kept = new Set(rulesOver(db, requireNode(db, keep.id)));
  for (const to of rulesOver(db, retire))
    if (!kept.has(to)) recorder.link({ from: keep.id, relation: 'governed_by', to });
}

function rulesOver(db: Reader, node: NodeRow): string[] {
  const ancestors = node.type === 'work' ? ancestorsOf(db, node.id) : [];
  return reachFrom(db, [node, ...ancestors]).flatMap(({ id, type }) => (type === 'rule' ? id : []));
}

function carryHold(recorder: Recorder, keep: NodeRow, retire: NodeRow): void {
  const [own, theirs] = [keep, retire].map(({ id }) => holdOn(recorder.call.db, id));
  if (theirs === undefined) return;
  const both = (field: 'evidence' | 'needed'): string =>
    [...new Set([own?.[field] ?? theirs[field], theirs[field]])].join('\n\n');
  recorder.hold(keep.id, { evidence: both('evidence'), needed: both('needed'), author: telarAuthor });
}

/** What stays has no more left to spend than either had. */
function carryBudget(recorder: Recorder, keep: NodeRow, retire: NodeRow): void {
  const { db } = recorder.call;
  const [own, theirs] = [balanceOf(db, workAccount(keep.id)), balanceOf(db, workAccount(retire.id))];
  const stricter = measures.flatMap((measure) => {
    const left = Math.max(0, (theirs.limit[measure] ?? Infinity) - theirs.spent[measure]);
    const limit = own.spent[measure] + left;
    return limit < (own.limit[measure] ?? Infinity) ? [[measure, limit] as const] : [];
  });
  if (stricter.length > 0) recorder.limit(keep.id, { ...own.limit, ...Object.fromEntries(stricter) });
}
