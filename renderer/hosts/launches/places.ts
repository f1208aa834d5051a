import type { Navigation } from '#renderer/ui/navigation.ts';
import type { Wording } from '#shared/wording.ts';

export function showPlan({ go }: Navigation, plan: string): void {
  go('plan', undefined, { plan });
}

/** On the Plan screen it opens beside the plan. */
export function showAgent({ go, screen }: Navigation, work: string): void {
  go(screen === 'plan' ? screen : 'queue', work, { part: 'agent', launch: undefined });
}

/** Only the approval of its plan lifts such a hold. */
export const isDraftHold = (hold: { neededWording?: Wording } | undefined): boolean =>
  hold?.neededWording?.key === 'plans.needsApproval';
