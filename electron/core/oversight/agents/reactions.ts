import type { Reaction } from '#core/kernel/dispatch/call.ts';
import { claiming, workJudged } from '#core/queue/work/occasions.ts';
import { expectNotPaused } from './autonomy.ts';
import { evaluate } from './scorecards.ts';

export const agentReactions: Reaction[] = [
  claiming.on(expectNotPaused),
  workJudged.on((call, { work, kind, passed }) => evaluate(call, work, kind, passed)),
];
