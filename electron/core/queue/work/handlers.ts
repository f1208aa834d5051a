import type { Workshop } from '#core/code/trees/workshop.ts';
import { policyOf } from '#core/identity/policy/policy.ts';
import { actingProfile } from '#core/identity/sessions/sessions.ts';
import type { Call, Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { addNode } from '#core/loom/cards/editing.ts';
import { appendLine, presentLine } from '#core/loom/cards/log.ts';
import { lookAlikes } from '#core/loom/cards/look-alikes.ts';
import { requireNode, toSummary, type NodeRow } from '#core/loom/cards/rows.ts';
import { deliverBriefing, type BriefingOptions } from '#core/queue/briefing/briefing.ts';
import { findCodePlaces, type CodePlaces } from '#core/queue/briefing/code-places.ts';
import { expectChecksPassed } from '#core/queue/checks/checks.ts';
import { prepareHead } from '#core/queue/claims/callers-head.ts';
import { claim, expectNoOtherLease, type ClaimTerms } from '#core/queue/claims/claim.ts';
import { expectToHideNothingFromHolder } from '#core/queue/claims/clearance.ts';
import { handOff } from '#core/queue/claims/handoff.ts';
import { expectHolder, expectHolderIfHeld, latestLease, presentLease } from '#core/queue/claims/leases.ts';
import { prepareNextWork } from '#core/queue/claims/next-work.ts';
import { prepareStanding, type Standing } from '#core/queue/claims/organised-claim.ts';
import { releaseWork } from '#core/queue/claims/release.ts';
import { expectOwnerHeard } from '#core/queue/inbox/messages.ts';
import { expectNoDraft } from '#core/queue/plans/plans.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import type { workOperations } from '#shared/operations/queue/work.ts';
import { acceptWork, rejectWork } from './acceptance.ts';
import { cancelWork, unclosedParts } from './cancelling.ts';
import { closeWork, expectUnclosed, reopenWork } from './closing.ts';
import { tick } from './criteria.ts';
import { dropHold, putOnHold } from './holds.ts';
import { listHistory, listReady, listWork } from './listing.ts';
import { workJudged } from './occasions.ts';
import { createPlan, forkWork, isOwnPlan } from './planning.ts';
import { presentNode } from './present.ts';
import { reachOf } from './reach.ts';
import { settle } from './readiness.ts';
import { partsCancelledWith, reopenParts } from './reopening-parts.ts';

export const workHandlers = (workshop: Workshop): Handlers<typeof workOperations> => ({
  'work.ready': listReady,
  'work.list': listWork,
  'work.history': listHistory,

  'work.claim': {
    async prepare(stage, { id, under, label, ...terms }) {
      const profile = stage.read((call) => actingProfile(call, terms.profile));
      const choose =
        id === undefined
          ? await prepareNextWork(stage, { profile, under, label })
          : (call: ReadCall): NodeRow => requireNode(call.db, id, 'work');
      const head = await prepareHead(stage);
      const chosen = stage.read(choose);
      const standing = prepareStanding(stage, profile, chosen.project);
      // If another session takes this one meanwhile, the briefing of the next only lacks where code is.
      const places = await findCodePlaces(workshop, stage, chosen.id);
      return (call) =>
        claimWithBriefing(call, choose(call), { ...terms, ...standing, head: head(call) }, places);
    },
  },

  'work.start': {
    async prepare(stage, { ttlSeconds, maxTokens, summary, ...draft }) {
      const profile = stage.read((call) => actingProfile(call, draft.profile));
      const terms = {
        ttlSeconds,
        maxTokens,
        summary,
        ...prepareStanding(stage, profile),
      };
      const head = await prepareHead(stage);
      return (call) => {
        expectNoOtherLease(call);
        const work = addNode(call, 'work', draft);
        const similar = lookAlikes(call.db, work).filter(
          ({ status, confidential }) => status !== 'closed' && !confidential,
        );
        return {
          ...claimWithBriefing(call, work, { ...terms, head: head(call) }, new Map()),
          similar: similar.length > 0 ? similar : undefined,
        };
      };
    },
  },

  'work.log'(call, { id, text, kind, why, generation }) {
    const work = requireNode(call.db, id, 'work');
    expectToHideNothingFromHolder(call, id);
    if (kind === 'decision' && why === undefined) {
      throw new TelarError('invalid', say('queue.reasonNeeded'), 'Add --why TEXT.');
    }
    if (kind !== 'note' && !isOwnPlan(call, work)) expectHolder(call, work, generation);
    return presentLine(appendLine(call, id, { kind, text, why }), 0);
  },

  'work.tick'(call, { id, met, undo, generation }) {
    const work = heldWork(call, id, generation);
    expectUnclosed(work);
    tick(call, work, met, !undo);
    return { work: presentNode(call, id) };
  },

  'work.release'(call, { id, reason, generation }) {
    const { status } = heldWork(call, id, generation);
    if (status !== 'open') throw new TelarError('conflict', say('queue.unheld', { id, status }));
    const text = reason ?? (call.actor.kind === 'owner' ? say('log.takenBack') : say('log.released'));
    releaseWork(call, id, { text, boilerplate: reason === undefined });
    return { work: presentNode(call, id) };
  },

  'work.close': {
    async prepare(stage, { id, generation, ...closing }) {
      const { actor } = stage;
      const head = actor.kind === 'agent' ? await prepareHead(stage) : undefined;
      return (call) => {
        const work = heldWork(call, id, generation);
        expectOwnerHeard(call, id);
        expectChecksPassed(call, work, closing.verification);
        const project = work.project ?? latestLease(call.db, id)?.project ?? undefined;
        const needsAcceptance =
          actor.kind === 'agent' && policyOf(call, project).requireIndependentAcceptance;
        const unblocked = closeWork(call, work, { ...closing, head: head?.(call), needsAcceptance });
        return { work: presentNode(call, id), unblocked };
      };
    },
  },

  'work.accept'(call, { id, evidence }) {
    const unblocked = acceptWork(call, requireNode(call.db, id, 'work'), evidence);
    workJudged.raise(call, { work: id, kind: 'acceptance', passed: true });
    return { work: presentNode(call, id), unblocked };
  },

  'work.reject'(call, { id, evidence }) {
    rejectWork(call, requireNode(call.db, id, 'work'), evidence);
    workJudged.raise(call, { work: id, kind: 'acceptance', passed: false });
    return { work: presentNode(call, id) };
  },

  'work.handoff'(call, { id, generation, ...handoff }) {
    handOff(call, heldWork(call, id, generation), handoff);
    return { work: presentNode(call, id) };
  },

  'work.hold'(call, { id, evidence, needed, generation }) {
    const work = requireNode(call.db, id, 'work');
    expectUnclosed(work);
    expectHolderIfHeld(call, work, generation);
    putOnHold(call, id, { evidence, needed });
    return { work: presentNode(call, id) };
  },

  'work.resume'(call, { id, answer }) {
    requireNode(call.db, id, 'work');
    expectNoDraft(call.db, id);
    if (!dropHold(call, id))
      throw new TelarError('conflict', say('queue.notOnHold', { id }), `telar node get ${id}`);
    appendLine(call, id, {
      kind: 'resumed',
      text: answer ?? say('log.holdLifted'),
      boilerplate: answer === undefined,
    });
    settle(call, [id]);
    return { work: presentNode(call, id) };
  },

  'work.reach': ({ db }, { id }) => reachOf(db, requireNode(db, id, 'work')),

  'work.cancel'(call, { id, reason, generation }) {
    const work = requireNode(call.db, id, 'work');
    expectHolderIfHeld(call, work, generation);
    const parts = unclosedParts(call.db, id).map((part) => part.id);
    const held = cancelWork(call, work, reason);
    return { work: presentNode(call, id), held, parts: parts.length > 0 ? parts : undefined };
  },

  'work.reopen'(call, { id, reason, withParts }) {
    const work = requireNode(call.db, id, 'work');
    const parts = partsCancelledWith(call.db, work);
    reopenWork(call, work, reason);
    if (withParts) reopenParts(call, id, parts);
    const stillCancelled = withParts || parts.length === 0 ? undefined : parts;
    return { work: presentNode(call, id), stillCancelled };
  },

  'work.plan'(call, input) {
    const { parent, children } = createPlan(call, input);
    return {
      work: presentNode(call, parent),
      children: children.map((id) => toSummary(requireNode(call.db, id))),
    };
  },

  'work.fork': (call, { id, title }) => ({
    work: presentNode(call, forkWork(call, requireNode(call.db, id, 'work'), title).id),
  }),
});

function heldWork(call: Call, id: string, generation: number | undefined): NodeRow {
  const work = requireNode(call.db, id, 'work');
  expectHolder(call, work, generation);
  return work;
}

function claimWithBriefing(
  call: Call,
  work: NodeRow,
  terms: ClaimTerms & BriefingOptions & Standing,
  places: CodePlaces,
): Output<'work.claim'> {
  terms.record(call);
  const lease = presentLease(claim(call, work, terms));
  const context = deliverBriefing(call, requireNode(call.db, work.id), terms, places);
  return { work: presentNode(call, work.id), lease, context };
}
