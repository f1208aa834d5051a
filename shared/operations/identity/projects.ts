import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { line, pageOf, paging, requiredText } from '../../fields.ts';

const project = z.object({
  id: z.string(),
  name: z.string(),
  path: z.string(),
  resource: z.string().describe('The resource that stands for its folder'),
});
export type Project = z.infer<typeof project>;

export const projectOperations = {
  'project.add': contract({
    summary: 'Register a folder as a project. Its subfolders and git worktrees resolve to it.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      path: requiredText.describe('The folder'),
      name: line.optional().describe('Default: the name of the folder'),
    }),
    output: project,
    positional: ['path'],
    paths: ['path'],
    example: { path: '.' },
  }),
  'project.list': contract({
    summary: 'List the projects.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject(paging),
    output: pageOf(project),
    example: {},
  }),
};
