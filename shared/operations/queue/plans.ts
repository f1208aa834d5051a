import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { line } from '../../fields.ts';
import { workId } from '../code/changes.ts';

const part = summary.extend({
  parent: z.string(),
  after: z.array(z.string()).describe('The work that it waits for'),
  approved: z.boolean().describe('It is as you approved it'),
  joined: z.boolean().describe("Its code is on the plan's branch"),
});
export type PlanPart = z.infer<typeof part>;

const plan = z.object({
  state: z
    .enum(['draft', 'unapproved', 'approved'])
    .describe('It is `unapproved` also when it has changed since you approved it'),
  parts: z.array(part).describe('At every depth, each after its parent, less the cancelled'),
  digest: z.string().describe('Of all that an approval covers'),
  branch: z.string().optional().describe('Its own, once the autopilot has run it'),
});
export type PlanState = z.infer<typeof plan>;

export const planOperations = {
  'plan.get': contract({
    summary: 'Show a plan as a tree, with what is approved and what has joined its branch.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: workId.describe('The parent') }),
    output: plan,
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'plan.approve': contract({
    summary:
      'Approve a plan as it stands. The parts of a draft become ready, and the autopilot may run them.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: workId.describe('The parent'),
      shown: line.optional().describe('The digest from `plan.get`: refuse if the plan has changed since'),
    }),
    output: plan,
    positional: ['id'],
    example: { id: 'work-1' },
  }),
};
