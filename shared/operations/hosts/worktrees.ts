import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { pageOf, paging } from '../../fields.ts';
import { codeStates } from '../../vocabulary.ts';
import { workId } from '../code/changes.ts';

const worktree = z.object({
  work: summary,
  folder: z.string(),
  branch: z.string(),
  bytes: z.int().optional().describe('Absent when its folder is gone'),
  code: z.enum(codeStates).optional().describe('Absent when git could not say'),
  inUse: z.boolean().describe('A launch or a claim has it'),
});
export type LaunchWorktree = z.infer<typeof worktree>;

export const worktreeOperations = {
  'worktree.list': contract({
    summary: 'List the worktrees that launches have made, with their size and state.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ ...paging }),
    output: pageOf(worktree),
    readsDisk: true,
    example: {},
  }),
  'worktree.discard': contract({
    summary: "Remove a work's worktree and its branch, after a snapshot of both. Its ignored files are lost.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ work: workId }),
    output: z.object({ snapshot: z.string().optional().describe('Restore it to have them back') }),
    positional: ['work'],
    example: { work: 'work-1' },
  }),
};
