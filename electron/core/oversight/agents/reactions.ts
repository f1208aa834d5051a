import type { Reaction } from '#core/kernel/dispatch/call.ts';
import { workJudged } from '#core/queue/work/occasions.ts';
import { evaluate } from './scorecards.ts';

export const agentReactions: Reaction[] = [
  workJudged.on((call, { work, kind, passed }) => evaluate(call, work, kind, passed)),
];
