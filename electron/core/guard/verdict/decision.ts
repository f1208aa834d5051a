import type { NodeRow } from '#core/loom/cards/rows.ts';
import type { Outline } from '#core/oversight/approvals/outline.ts';
import type { Verdict } from '#shared/operations/guard/guard.ts';

/** One thing that follows from a verdict. */
export type GuardEffect =
  | { do: 'count the action' }
  | { do: 'record the files' }
  | { do: 'mark rules read'; rules: NodeRow[]; remaining: string[] }
  | { do: 'spend an approval'; action: string }
  | { do: 'leave a pass'; run: Outline }
  | { do: 'use a pass'; run: Outline }
  | { do: 'record a trusted command'; destination: string; command: string };

export interface Decision {
  verdict: Verdict;
  effects: GuardEffect[];
  /** The title of the work that is to be opened first. The verdict holds only once it has been judged under that. */
  opensWork?: string;
}
