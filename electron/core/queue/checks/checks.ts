import { ownersLanguage } from '#core/identity/owner/language.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastReview } from '#core/loom/authorship/ledger.ts';
import { cardOf, readRevision } from '#core/loom/cards/cards.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { applicableFor } from '#core/queue/briefing/applicable.ts';
import { evidenceDue } from '#core/queue/briefing/profile-blocks.ts';
import { changedSinceIn } from '#core/queue/evidence/freshness.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Check } from '#shared/operations/queue/checks.ts';
import { iso } from '#shared/time.ts';

const evidenceTitle = { en: 'Evidence that the profile owes', es: 'Prueba que el perfil debe aportar' };

/** `touching` are files besides those that the guard saw it write. */
export function checksOf(call: ReadCall, work: NodeRow, touching?: string[]): Check[] {
  const { db } = call;
  const ofRules = applicableFor(call, work, touching).rules.flatMap((rule): Check | [] => {
    const { check: command } = cardOf(db, rule);
    if (command === undefined) return [];
    const check = { rule: rule.id, title: rule.title, command };
    return ownerHasSeen(db, rule, command) ? withResult(db, work, check) : { ...check, status: 'unreviewed' };
  });
  const ofProfile = evidenceDue(db, work).flatMap(({ name, command }) =>
    command === undefined
      ? []
      : withResult(db, work, { rule: `evidence ${name}`, title: evidenceTitle[ownersLanguage(db)], command }),
  );
  return [...ofRules, ...ofProfile];
}

/** A result counts only for the very command that gave it, and for the code that it ran on. */
function withResult(db: Reader, work: NodeRow, check: Omit<Check, 'status'>): Check {
  const { rule, command } = check;
  const result = db.get(
    query
      .selectFrom('check_results')
      .selectAll()
      .where((eb) => eb.and({ work: work.id, rule, command })),
  );
  if (result === undefined) return { ...check, status: 'due' };
  const { exit_code, mark } = result;
  const stale = exit_code === 0 && changedSinceIn(db, work.id)({ mark: mark ?? 0 }).length > 0;
  return {
    ...check,
    status: exit_code !== 0 ? 'failed' : stale ? 'due' : 'passed',
    stale: stale || undefined,
    at: iso(result.at),
    output: result.output,
  };
}

/** The owner may close work without them, having judged it some other way. */
export function expectChecksPassed(call: ReadCall, work: NodeRow, verification: string): void {
  const { db, actor } = call;
  if (actor.kind === 'owner') return;
  const unspoken = evidenceDue(db, work).filter(
    ({ name, command }) => !command && !verification.toLowerCase().includes(name.toLowerCase()),
  );
  if (unspoken.length > 0) {
    const names = unspoken.map(({ name }) => name);
    const hint = `Say how each was shown, as in "${names.map((name) => `${name}: …`).join('; ')}".`;
    throw new TelarError('invalid', say('queue.evidenceOwed', { names }), hint);
  }
  const open = checksOf(call, work).filter(({ status }) => status === 'due' || status === 'failed');
  if (open.length === 0) return;
  const faults = open
    .slice(0, 10)
    .map(({ rule, status, stale }) =>
      say(stale ? 'queue.checkStale' : status === 'due' ? 'queue.checkDue' : 'queue.checkFailed', { rule }),
    );
  throw new TelarError('not_ready', say('queue.checksFail', { work: work.id, faults }), 'telar verify');
}

/** A check runs without the guard, so the owner must have written this very command or reviewed it. */
export function ownerHasSeen(db: Reader, rule: Pick<NodeRow, 'id' | 'version'>, command: string): boolean {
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
