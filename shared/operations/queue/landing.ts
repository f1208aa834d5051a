import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { line, requiredText, time, warningFields, wordingField } from '../../fields.ts';
import { workId } from '../code/changes.ts';

const chosen = {
  id: workId,
  into: line.optional().describe("The branch that takes it; default: the project's base branch"),
  message: requiredText.optional().describe('Of its commits; default: the title and the result'),
  dryRun: z.boolean().optional().describe('Only say what would happen'),
};

const preview = z.object({
  into: z.string(),
  from: z.string().optional().describe("The work's branch. Without one, only its own changes are committed"),
  commits: z
    .array(z.object({ commit: z.string(), subject: z.string() }))
    .describe("Those that come with it, newest first, other work's among them"),
  uncommitted: z.array(z.string()).describe('The files that are committed first'),
  files: z.array(z.string()).describe('Those that change on the branch that takes it'),
  message: z.string(),
});
export type Preview = z.infer<typeof preview>;

const landing = z.object({
  kind: z.enum(['land', 'publish', 'join']).describe("The autopilot joins a part to its plan's branch"),
  status: z.enum(['running', 'done', 'failed']),
  startedAt: time,
  endedAt: time.optional(),
  step: z.string().optional().describe('What it is doing, or did last'),
  stepWording: wordingField,
  output: z.string().describe('The end of what its hooks and checks printed'),
  branch: z.string().optional().describe('The one that it moved or pushed'),
  commit: z.string().optional(),
  url: z.string().optional().describe('Of the pull request'),
  failure: z.object({ code: z.string(), message: z.string(), wording: wordingField }).optional(),
  ...warningFields,
});
export type Landing = z.infer<typeof landing>;

export const landingOperations = {
  'work.land': contract({
    summary: 'Merge finished work into the base branch, once the checks have passed on the result.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      ...chosen,
      squash: z.boolean().optional().describe('As one commit, with no merge'),
    }),
    output: z.object({
      commit: z.string().optional().describe('Absent in a dry run, and when there was nothing to land'),
      ...preview.partial().shape,
      checks: z.array(z.string()).optional().describe('The commands that must pass'),
      ...warningFields,
    }),
    positional: ['id'],
    example: { id: 'work-1', dryRun: true },
  }),
  'work.publish': contract({
    summary: 'Push finished work, and open a pull request for it with `gh`.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ ...chosen, draft: z.boolean().optional() }),
    output: z.object({
      url: z.string().optional().describe('Absent in a dry run'),
      ...preview.shape,
      remote: z.string(),
      branch: z.string().describe('The one that is pushed'),
      title: z.string(),
      body: z.string().describe('The text of the pull request'),
      ...warningFields,
    }),
    positional: ['id'],
    example: { id: 'work-1', dryRun: true },
  }),
  'landing.get': contract({
    summary: 'Show the last attempt to land or publish a work, with its output so far.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: workId }),
    output: z.object({ landing: landing.optional() }),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'landing.stop': contract({
    summary: 'Stop a landing that is under way. No branch moves.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: workId }),
    output: z.object({}),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
};
