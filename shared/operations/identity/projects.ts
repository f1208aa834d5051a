import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, line, pageOf, paging, requiredText } from '../../fields.ts';

const project = z.object({
  id: z.string(),
  name: z.string(),
  path: z.string(),
  resource: z.string().describe('The resource that stands for its folder'),
  missing: z
    .boolean()
    .optional()
    .describe('Its folder is not there. `project update --path` says where it is'),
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
      separate: z
        .boolean()
        .optional()
        .describe("Make a plain subfolder a project of its own, under its parent's policy and rules"),
    }),
    output: project,
    positional: ['path'],
    paths: ['path'],
    example: { path: '.' },
  }),
  'project.update': contract({
    summary: 'Rename a project, or say where its folder is now when Telar could not follow it.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: id.describe('A project id'),
      name: line.optional().describe('Its new name'),
      path: requiredText.optional().describe('Its folder'),
    }),
    output: project,
    positional: ['id'],
    paths: ['path'],
    example: { id: 'project-1', name: 'Shop' },
  }),
  'project.list': contract({
    summary: 'List the projects.',
    effect: 'read',
    readsDisk: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject(paging),
    output: pageOf(project),
    example: {},
  }),
};
