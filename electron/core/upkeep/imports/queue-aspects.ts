import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { changeCard } from '#core/loom/cards/cards.ts';
import { findNode, requireNode, updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, parentOf, reachFrom, sourcesOf } from '#core/loom/links/graph.ts';
import { deleteLink, hasLink, insertLink } from '#core/loom/links/links.ts';
import { writeOrPropose } from '#core/oversight/limits/gate.ts';
import { markClosed, markReopened } from '#core/queue/work/closing.ts';
import { dropHold, putOnHold } from '#core/queue/work/holds.ts';
import { holdOn, settle } from '#core/queue/work/readiness.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import {
  droppedLinks,
  linksNotIn,
  linksOfEntry,
  nameOf,
  type Aspect,
  type Comparison,
  type ImportEntry,
} from './entry.ts';
import { plainWords } from './formats/values.ts';
import { fingerprint } from './records.ts';
import { importedAuthor, resultOf } from './text-aspects.ts';

// What would take work away from its holder is put off: it is not remembered, so the next import tries again.

const needed = say('log.importedHold');

export const reopeningAspect: Aspect = (comparison) => {
  const { db, entry, work, baseline } = comparison;
  if (entry.item.closed !== false || !baseline.closed) return undefined;
  const remember = { closed: false, closedAt: undefined };
  if (work.closed_at !== baseline.closedAt) return { remember };
  const waiting = db.get(sourcesOf(work.id, 'blocked_by').where('nodes.status', '=', 'open'));
  if (waiting)
    return putOff(comparison, say('imports.reopened'), say('imports.wouldBlock', { waiting: waiting.id }));
  return {
    remember,
    apply(call) {
      changeCard(call, work, { result: null }, { author: importedAuthor });
      markReopened(call, work.id);
    },
  };
};

export const closingAspect: Aspect = (comparison) => {
  const { db, entry, work, baseline } = comparison;
  const { closed, closing = entry.item.updated } = entry.item;
  if (!closed || baseline.closed) return undefined;
  if (work.status === 'closed') return { remember: { closed } };
  if (isTaken(work)) return putOff(comparison, say('imports.closed'), say('imports.taken'));
  const hold = holdOn(db, work.id);
  if (hold && hold.needed !== needed.text)
    return putOff(comparison, say('imports.closed'), say('imports.onHold'));
  if (hold && !comparison.isByOwner) return leaveToOwner(comparison, say('imports.closed'));

  const result = resultOf(entry.item);
  const at = closing?.at ?? work.updated_at;
  return {
    remember: { closed, closedAt: at, fields: { ...baseline.fields, result: fingerprint(result) } },
    apply(call) {
      changeCard(call, work, { result }, { author: importedAuthor });
      markClosed(call, work.id, at);
    },
  };
};

export const cancellingAspect: Aspect = ({ entry: { item }, work, baseline }) => {
  const isClosedByImport = item.closed && work.closed_at === baseline.closedAt;
  if (!isClosedByImport || item.cancelled === undefined || item.cancelled === Boolean(work.cancelled))
    return undefined;
  return {
    remember: {},
    apply: (call) => void updateNode(call, work.id, { cancelled: item.cancelled ? 1 : 0 }),
  };
};

export const unlinkingAspect: Aspect = ({ db, entry, work, baseline, isByOwner, warn }) => {
  const dropped = droppedLinks(entry.item, baseline, linksOfEntry(entry));
  if (dropped.length === 0) return undefined;
  const remember = { links: linksNotIn(baseline.links, dropped) };
  if (!dropped.some((link) => hasLink(db, link))) return { remember };
  return {
    remember,
    apply(call) {
      for (const link of dropped) {
        // An agent's import makes a proposal of this. The owner's would drop the rules unseen.
        if (isByOwner && bringsRules(call.db, link)) {
          warn(say('imports.leftWithRules', { name: nameOf(entry), parent: link.from, child: link.to }));
          continue;
        }
        const made = writeOrPropose(call, 'link.remove', link, (watched) => deleteLink(watched, link));
        if ('proposal' in made)
          warn(
            say('imports.left', { name: nameOf(entry), from: link.from, proposal: made.proposal.message }),
          );
        else if (made.result && link.from !== work.id) settle(call, [link.from]);
      }
    },
  };
};

export const linkingAspect: Aspect = (comparison) => {
  const { db, entry, work, baseline, warn } = comparison;
  const arriving = linksNotIn(linksOfEntry(entry), baseline.links).filter((link) => {
    const parent = link.relation === 'contains' ? parentOf(db, work.id)?.id : undefined;
    if (parent && parent !== link.from && !baseline.links.some(({ from }) => from === parent))
      return putOff(comparison, say('imports.newParent'), say('imports.stillPart', { parent }));
    if (work.status !== 'open' || link.from !== work.id || findNode(db, link.to)?.status === 'closed')
      return true;
    return putOff(comparison, say('imports.newBlocker'), say('imports.claimed'));
  });
  if (arriving.length === 0) return undefined;
  const remember = { links: [...baseline.links, ...arriving] };
  if (arriving.every((link) => hasLink(db, link))) return { remember };
  return {
    remember,
    apply(call) {
      for (const link of arriving) {
        const refusal = tryLink(call, link);
        if (refusal) warn(say('imports.linkLeftOut', { name: nameOf(entry), refusal }));
      }
    },
  };
};

export const holdAspect: Aspect = (comparison) => {
  const { db, entry, work, baseline } = comparison;
  const evidence = reasonToHold(entry);
  const remember = { held: evidence !== undefined };
  if (remember.held === baseline.held) return undefined;
  const hold = holdOn(db, work.id);
  if (evidence === undefined) {
    // Only the hold that stood for the source's status goes with that status. Closing drops it by itself.
    if (hold?.needed !== needed.text || entry.item.closed) return { remember };
    if (!comparison.isByOwner) return leaveToOwner(comparison, say('imports.noLongerWaits'));
    return { remember, apply: (call) => void dropHold(call, work.id) };
  }
  const isClosedHere = work.status === 'closed' && work.closed_at !== baseline.closedAt;
  if (hold || isClosedHere) return { remember };
  if (isTaken(work)) return putOff(comparison, say('imports.waiting'), say('imports.taken'));
  return {
    remember,
    apply: (call) => putOnHold(call, work.id, { evidence, needed, author: telarAuthor, quiet: true }),
  };
};

function reasonToHold({ item, blockers }: ImportEntry): Message | undefined {
  if (item.closed) return undefined;
  if (item.waiting) return item.waiting.reason;
  const status = plainWords(item.status ?? '');
  if (status === 'deferred' && !item.card.notBefore) return say('imports.deferred');
  if (status === 'blocked' && blockers.every((blocker) => blocker.item?.closed)) {
    return say('imports.blocked');
  }
  return undefined;
}

function bringsRules(db: Reader, link: Link): boolean {
  if (link.relation !== 'contains' || !hasLink(db, link)) return false;
  const own = new Set(reachFrom(db, [requireNode(db, link.to)]).map(({ id }) => id));
  return reachFrom(db, ancestorsOf(db, link.to)).some(({ id, type }) => type === 'rule' && !own.has(id));
}

/** An agent can write any file, so its import would be a way round a hold. */
function leaveToOwner({ entry, warn }: Comparison, change: Message): undefined {
  warn(say('imports.onlyOwnerLifts', { name: nameOf(entry), change }));
}

function isTaken({ status }: NodeRow): boolean {
  return status === 'open' || status === 'review';
}

function putOff({ entry, warn }: Comparison, change: Message, obstacle: Message): undefined {
  warn(say('imports.putOff', { name: nameOf(entry), change, obstacle }));
}

/** The plan found the link sound, but others may have linked the same work since. */
function tryLink(call: Call, { from, relation, to }: Link): Said | undefined {
  try {
    insertLink(call, requireNode(call.db, from), relation, requireNode(call.db, to));
    return undefined;
  } catch (error) {
    if (error instanceof TelarError) return causeOf(error);
    throw error;
  }
}
