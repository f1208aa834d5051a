import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { id, line, listOf, pageOf, paging, projectFilter, projectPath, time } from '../../fields.ts';
import { decisionKinds } from '../../vocabulary.ts';

const decision = z.object({
  id: z.string().describe('A question, or `line-N` for a line of a log'),
  kind: z.enum(decisionKinds),
  text: z.string(),
  why: z.string().optional().describe('The reason for a decision, or what was asked'),
  author: z.string().optional().describe('Absent for the answer to a question, which only the owner gives'),
  at: time,
  work: z.string(),
  workTitle: z.string(),
  rule: z.string().optional().describe('The rule that was made of it'),
});
export type Decision = z.infer<typeof decision>;

export const decisionOperations = {
  'decision.list': contract({
    summary: "List a project's decisions, answers and lessons, newest first.",
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      query: line.optional().describe('Only those that hold all these words'),
      kind: z.enum(decisionKinds).optional().describe('Only this kind'),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(decision),
    positional: ['query'],
    example: { query: 'currency' },
  }),
  'decision.rule': contract({
    summary: 'Make a decision, an answer or a lesson a rule, which later work on the same files is given.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: id.describe('As `decision.list` gives it'),
      paths: listOf(projectPath)
        .min(1)
        .optional()
        .describe('Globs; default: what its work changed or said it would write, or else all work'),
      title: line.optional().describe('Default: its first line'),
    }),
    output: z.object({ rule: summary }),
    positional: ['id'],
    example: { id: 'question-1' },
  }),
};
