import { noReach, reachOf } from '#core/code/changes/reach.ts';
import { endCallsOf } from '#core/code/changes/settle.ts';
import { beginCall } from '#core/code/changes/tool-calls.ts';
import type { Endangered, Harm } from '#core/code/losses/losses.ts';
import { capture, recordSnapshot, tipsOf, type Captured } from '#core/code/snapshots/snapshots.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import { treeOf } from '#core/code/trees/tree.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { prepareSnapshot } from '#core/queue/claims/claim-snapshots.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { traitsOf } from '#core/queue/evidence/traits.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import type { Look } from './facts/look.ts';

/** What is readied for a tool call that is about to be allowed, so that it can be traced and taken back. */
export interface SafetyNet {
  /** By the position of a step: the snapshot that it needs and that could not be taken. */
  holes: Harm['losses'];
  /** Records it all, once the call is allowed. Returns the id of a snapshot that was taken against a discard. */
  spread(call: Call): string | undefined;
}

interface Coming {
  look: Look;
  callId: string | undefined;
  endangered: Endangered[];
  opensWork: boolean;
  /** It runs inside a call that the hook has already begun. */
  isInner: boolean;
}

export async function prepareSafetyNet(stage: Stage, workshop: Workshop, coming: Coming): Promise<SafetyNet> {
  const { look, callId, endangered, opensWork, isInner } = coming;
  const { steps, writes, subject } = look.survey;
  const own = treeOf(look.place);
  const reach = own && !isInner ? reachOf(own, steps ?? [], writes) : undefined;
  const fault = isInner ? undefined : await endCallsOf(workshop, stage, stage.actor.name, reach);
  const atClaim = await prepareSnapshot(workshop, stage, opensWork ? own : undefined);

  const holes = new Map<number, Message>();
  const captured: Captured[] = [];
  for (const { tree, tips, step } of endangered) {
    const cause = await workshop
      .at(stage, tree, (open) => capture(open, tips))
      .then((contents) => {
        captured.push(contents);
        const unkept = tipsOf(contents).find(({ wasDoomed, pack }) => wasDoomed && pack === undefined);
        return unkept && say('code.holdsPrivate', { name: unkept.name });
      }, faultIn);
    if (cause) holes.set(step, say('code.cannotSnapshot', { cause }));
  }

  return {
    holes,
    spread(call) {
      const work = leaseOfSession(call.db, call.actor.name)?.work;
      if (work !== undefined) atClaim(call, 'claim', work);
      if (reach && reach.trees.length > 0)
        beginCall(call, {
          work,
          callId,
          command: steps && subject,
          reach,
          fault,
          ...(steps && traitsOf(steps)),
        });
      else if (!isInner) noteCommand(call, look, callId);
      return captured.map((contents) =>
        recordSnapshot(call, contents, { reason: 'discard', work, command: subject }),
      )[0];
    },
  };
}

/** A command that changes no tree is still part of its work's story, unless it only talks to Telar. */
export function noteCommand(
  call: Call,
  { survey: { steps = [], subject } }: Look,
  callId: string | undefined,
): void {
  const work = leaseOfSession(call.db, call.actor.name)?.work;
  if (work !== undefined && steps.some(({ telar }) => telar === undefined))
    beginCall(call, { work, callId, command: subject, reach: noReach, ...traitsOf(steps) });
}
