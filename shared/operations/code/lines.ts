import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { line, projectFilter, warningFields } from '../../fields.ts';
import { leftOutCauses } from '../../vocabulary.ts';
import { filePath } from './changes.ts';

export const namedFile = { path: filePath.describe("From the project's folder"), ...projectFilter };
export const lineAuthor = z.enum(['human', 'ai', 'unknown']);

const lineShares = z.object({ human: z.int(), aiReviewed: z.int(), aiUnreviewed: z.int(), unknown: z.int() });
const anyWarnings = z.object(warningFields).partial().shape;

const range = z.object({
  from: z.int().describe('Lines count from 1'),
  to: z.int().describe('Included'),
  author: lineAuthor,
  work: z.string().optional(),
  read: z.boolean().optional().describe("For an AI's lines: the owner has read them"),
});
export type AuthoredRange = z.infer<typeof range>;

export const lineOperations = {
  'code.blame': contract({
    summary: 'Say who wrote each line of a file, for which work, and whether the owner has read it.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject(namedFile),
    output: z.object({
      lines: z.array(range),
      leftOut: z.enum(leftOutCauses).optional().describe('Why it has no lines here, and is in no count'),
      ...anyWarnings,
    }),
    positional: ['path'],
    readsDisk: true,
    example: { path: 'README.md' },
  }),
  'stats.code': contract({
    summary:
      "Count the lines of a project's code by who wrote and who has read them. Outside a project, of all.",
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject(projectFilter),
    output: lineShares.extend(anyWarnings),
    readsDisk: true,
    example: {},
  }),
  'code.trend': contract({
    summary: "Show the code's shares on each day, and whether the unread one is growing.",
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      ...projectFilter,
      days: z.int().min(2).max(730).default(90).describe('How many days back'),
    }),
    output: z.object({
      days: z
        .array(lineShares.extend({ day: z.string() }))
        .describe('Oldest first; the last is today so far'),
      unreviewed: z.number().describe('The unread part of the lines whose author is known, from 0 to 1'),
      earlier: z.number().describe('Its lowest in the last 30 days'),
      worsening: z.boolean(),
      projects: z.array(lineShares.extend({ project: z.string() })),
      counting: z
        .object({ done: z.int(), total: z.int() })
        .optional()
        .describe('A long count is under way, in files, and the figures are from before it'),
      ...warningFields,
    }),
    readsDisk: true,
    example: {},
  }),
  'code.map': contract({
    summary: 'Divide the lines of a folder by what is in it and by host, the most unread first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({
      folder: filePath.optional().describe("Default: the project's own"),
      ...projectFilter,
    }),
    output: lineShares.extend({
      entries: z.array(lineShares.extend({ path: z.string(), kind: z.enum(['file', 'folder']) })),
      more: z.int().describe('How many entries were left off'),
      hosts: z
        .array(z.object({ host: z.string(), aiReviewed: z.int(), aiUnreviewed: z.int() }))
        .describe('The name is empty for agents that gave none'),
      leftOut: z.int().describe('How many files are generated, binary or too large'),
    }),
    positional: ['folder'],
    readsDisk: true,
    example: {},
  }),
  'code.file': contract({
    summary: "Give a file's text, with the author and the work of each line.",
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject(namedFile),
    output: z.object({
      version: z.string().describe('For `code.read`'),
      text: z.string(),
      lines: z.array(range.extend({ host: z.string().optional() })),
      works: z.array(summary),
      canUnread: z.boolean().describe('Some of its lines were marked by `code.read`'),
    }),
    positional: ['path'],
    readsDisk: true,
    example: { path: 'README.md' },
  }),
  'code.read': contract({
    summary: 'Record that the owner has read a file as it is now.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      ...namedFile,
      version: line.describe('The one that you read, from `code.file`'),
      undo: z.boolean().optional().describe('Take that back. A tick in Review stays'),
    }),
    output: z.object({ lines: z.array(range) }),
    positional: ['path', 'version'],
    example: { path: 'README.md', version: 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391' },
  }),
  'code.notes': contract({
    summary: "Write git-ai notes for the commits that hold an AI's lines and have none. Nothing is pushed.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      since: line
        .optional()
        .describe('Only the commits that this one lacks; default: the last 1,000 of HEAD'),
      dryRun: z.boolean().optional().describe('Only say which would get one'),
      ...projectFilter,
    }),
    output: z.object({
      commits: z.array(z.object({ commit: z.string(), lines: z.int() })).describe('Newest first'),
      alreadyNoted: z.int().describe('How many had a note, which stays as it is'),
    }),
    example: { dryRun: true },
  }),
};
