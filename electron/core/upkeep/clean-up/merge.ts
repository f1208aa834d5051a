import { lastReview } from '#core/loom/authorship/ledger.ts';
import { entriesOf, writtenFields, type AttributedCard, type Span } from '#core/loom/authorship/spans.ts';
import { currentRevision } from '#core/loom/cards/cards.ts';
import { appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { linksOf, parentOf, sourcesOf } from '#core/loom/links/graph.ts';
import { expectLeasesApart } from '#core/queue/claims/collisions.ts';
import { expectNotDefault } from '#core/queue/claims/default-links.ts';
import { holdOn } from '#core/queue/work/readiness.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';
import { carryLimits } from './merge-limits.ts';
import { otherWay, termsOf } from './merge-terms.ts';
import { mergeTexts } from './merge-texts.ts';
import { mergedCard } from './merged-card.ts';
import type { Recorder } from './steps.ts';

export function merge(recorder: Recorder, keep: NodeRow, retire: NodeRow): void {
  const { call } = recorder;
  const { db } = call;
  expectMergeable(db, keep, retire);
  const terms = termsOf(db, keep, retire);
  const merged = mergedCard(
    currentRevision(db, keep),
    asGiven(db, retire, keep.version + 1),
    retire.id,
    terms,
    mergeTexts(db),
  );
  expectWithinLimits(merged.card, keep, retire);

  if (retire.confidential && !keep.confidential) recorder.conceal(keep.id);
  if (terms.widens && keep.project !== null) recorder.widen(keep.id, keep.project);
  recorder.revise(keep.id, merged.card, { attribution: merged.attribution });
  carryLinks(recorder, keep, retire);
  carryLimits(recorder, keep, retire);
  recorder.link({ from: keep.id, relation: 'replaces', to: retire.id });

  if (keep.type !== 'work') recorder.retire(retire);
  else {
    appendTelarLine(call, keep.id, 'action', say('cleanUp.mergedHere', { retire: retire.id }));
    if (retire.status !== 'closed')
      recorder.close(retire.id, 'cancelled', say('cleanUp.mergedAway', { keep: keep.id }));
  }
  expectLeasesApart(db);
}

export function expectMergeable(db: Reader, keep: NodeRow, retire: NodeRow): void {
  const swap = otherWay(keep, retire);
  if (keep.id === retire.id) throw new TelarError('invalid', say('cleanUp.selfMerge', { keep: keep.id }));
  if (keep.type !== retire.type) {
    const message = say('cleanUp.otherTypes', { keep: keep.id, retire: retire.id });
    throw new TelarError('invalid', message);
  }
  for (const { id, status } of [keep, retire]) {
    const successor = db.get(sourcesOf(id, 'replaces'))?.id;
    if (successor)
      throw new TelarError(
        'conflict',
        say('cleanUp.alreadyReplaced', { successor, id }),
        successor === keep.id ? 'They are merged already.' : `Merge with ${successor} instead.`,
      );
    if (status === 'retired')
      throw new TelarError('conflict', say('loom.retired', { id }), `telar node get ${id}`);
  }
  if (keep.status === 'proposed' && retire.status === 'active') {
    throw new TelarError('conflict', say('cleanUp.onlyProposed', { retire: retire.id, keep: keep.id }), swap);
  }
  if (keep.cancelled && !retire.cancelled)
    throw new TelarError('conflict', say('cleanUp.keptIsCancelled', { keep: keep.id }), swap);
  if (retire.status === 'open') {
    throw new TelarError(
      'already_claimed',
      say('cleanUp.beingWorkedOn', { id: retire.id }),
      `Wait until it lets go. ${swap}`,
    );
  }
  if (holdOn(db, retire.id) && keep.status !== 'pending' && keep.status !== 'blocked') {
    throw new TelarError('conflict', say('cleanUp.wouldLiftHold', { retire: retire.id }), swap);
  }
  expectNotDefault(db, retire);
}

/** Its text stays read or unread on the card that it moves to, where its own versions mean nothing. */
function asGiven(db: Reader, retire: NodeRow, version: number): AttributedCard {
  const { card, attribution } = currentRevision(db, retire);
  const reviewed = lastReview(db, retire.id).version;
  const moved = ([characters, kind, author, written]: Span): Span => [
    characters,
    kind,
    author,
    written <= reviewed ? 0 : version,
  ];
  const fields = Object.entries(attribution).map(([field, spans]) => [field, spans.map(moved)] as const);
  return { card, attribution: Object.fromEntries(fields) };
}

function expectWithinLimits(card: Card, keep: NodeRow, retire: NodeRow): void {
  for (const [field] of writtenFields(card)) {
    const entries = entriesOf(card, field);
    const fits = entries.every((entry) => Buffer.byteLength(entry) <= limits.textBytes);
    if (fits && entries.length <= limits.listEntries) continue;
    const message = say('cleanUp.mergeTooLarge', { field, keep: keep.id, retire: retire.id });
    throw new TelarError('too_large', message);
  }
}

/** `keep` gets a copy of each link. Children move, since a node has one parent. */
function carryLinks(recorder: Recorder, keep: NodeRow, retire: NodeRow): void {
  const { db } = recorder.call;
  const redirected = (id: string): string => (id === retire.id ? keep.id : id);
  for (const link of linksOf(db, retire.id)) {
    const { relation } = link;
    const [from, to] = [redirected(link.from), redirected(link.to)];
    if (from === to && (relation === 'contains' || relation === 'blocked_by')) {
      throw new TelarError(
        'cycle',
        say('cleanUp.mergeLoop', { source: link.from, relation, target: link.to, from, to }),
        `If they are one thing, first: telar link remove ${link.from} ${relation} ${link.to}`,
      );
    }
    const [source, target] = [requireNode(db, from), requireNode(db, to)];
    const isHistory = relation === 'replaces' || source.status === 'retired' || target.status === 'retired';
    const isParent = relation === 'contains' && link.to === retire.id;
    const hasNoPlace =
      isParent && (parentOf(db, to) || (source.status === 'closed' && target.status !== 'closed'));
    if (from === to || isHistory || hasNoPlace) continue;
    if (relation === 'contains' && !isParent) recorder.unlink(link);
    recorder.link({ from, relation, to });
  }
}
