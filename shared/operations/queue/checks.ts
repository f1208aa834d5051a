import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, line, listOf, text, time } from '../../fields.ts';

const check = z.object({
  rule: z.string().describe('A rule id, or `evidence NAME` for what the profile owes'),
  title: z.string(),
  command: z.string(),
  status: z.enum(['due', 'passed', 'failed', 'unreviewed']).describe('An unreviewed check is never run'),
  stale: z.boolean().optional().describe('It is due again, because the code has changed since it passed'),
  at: time.optional(),
  output: z.string().optional().describe('The end of what it printed'),
});
export type Check = z.infer<typeof check>;

const checks = z.object({
  work: z.string(),
  folder: z.string().optional().describe('Where they run'),
  checks: z.array(check),
});

export const checkOperations = {
  'check.list': contract({
    summary: 'List the check commands of the rules that apply to work, with their last results.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: id.optional().describe('A work id; default: the work that you hold') }),
    output: checks,
    positional: ['id'],
    example: {},
  }),
  'check.record': contract({
    summary: 'Record the results of checks. `telar verify` runs them and calls this.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      id: id.describe('The work that you hold'),
      results: listOf(
        z.strictObject({ rule: line, command: text, exitCode: z.int(), output: text }),
      ).describe('Each {rule, command, exitCode, output}'),
    }),
    output: checks,
    positional: ['id'],
    example: { id: 'work-1', results: [{ rule: 'rule-1', command: 'npm test', exitCode: 0, output: '' }] },
  }),
};
