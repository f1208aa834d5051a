import { isDeepStrictEqual } from 'node:util';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastReview } from '#core/loom/authorship/ledger.ts';
import { cardOf, readRevision } from '#core/loom/cards/cards.ts';
import { toSummary, type NodeRow } from '#core/loom/cards/rows.ts';
import { onlyShownTo } from '#core/loom/confidentiality/visibility.ts';
import { allSources, allTargets } from '#core/loom/links/graph.ts';
import { fingerprint } from '#core/upkeep/imports/records.ts';
import type { Reader } from '#db/store.ts';
import { fieldsOfType } from '#shared/cards.ts';
import type { ProposedRule } from '#shared/operations/upkeep/harvest.ts';

const digestLength = 12;

/** All that accepting the rule puts in force. */
export function presentProposed(call: ReadCall, rule: NodeRow): ProposedRule {
  const { db, actor } = call;
  const { body, why, topic, source, verification, check, always, paths } = cardOf(db, rule);
  const shown = {
    ...toSummary(rule),
    body,
    why,
    topic,
    source,
    verification,
    check,
    always,
    paths,
    governs: governedBy(call, rule),
    replaces: onlyShownTo(actor, allTargets(db, rule.id, 'replaces')).map(({ id }) => id),
  };
  return {
    ...shown,
    digest: Buffer.from(fingerprint(shown), 'base64url').toString('hex').slice(0, digestLength),
  };
}

export function governedBy({ db, actor }: ReadCall, rule: NodeRow): string[] {
  const governed = allSources(db, rule.id, 'governed_by').filter(
    ({ status }) => status !== 'closed' && status !== 'retired',
  );
  return onlyShownTo(actor, governed).map(({ id }) => id);
}

/** What agents have added to the words of the owner's documents. Drafting the verification is their part. */
export function unreadAdditions(db: Reader, rule: NodeRow): string[] {
  const changed = new Set<string>();
  for (let version = lastReview(db, rule.id).version + 1; version <= rule.version; version++) {
    const { card, author } = readRevision(db, rule.id, version);
    if (author.kind !== 'ai') continue;
    const before = version === 1 ? undefined : readRevision(db, rule.id, version - 1).card;
    for (const field of fieldsOfType.rule)
      if (field !== 'verification' && !isDeepStrictEqual(card[field], before?.[field])) changed.add(field);
  }
  if (rule.confidential) changed.add('confidential');
  if (allTargets(db, rule.id, 'replaces').length > 0) changed.add('replaces');
  return [...changed];
}
