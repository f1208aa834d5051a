import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import {
  id,
  line,
  listOf,
  pageOf,
  paging,
  projectFilter,
  projectPath,
  requiredText,
  time,
  wordingField,
} from '../../fields.ts';
import { codeStates } from '../../vocabulary.ts';
import { changedAfter, filePath, workId } from '../code/changes.ts';
import { observedCommand } from './evidence.ts';

const commentId = id.describe('A comment id, such as comment-3');
const side = z.enum(['old', 'new']);

const comment = z.object({
  id: z.string(),
  path: z.string(),
  side,
  line: z.int(),
  endLine: z.int(),
  code: z.string().describe('Those lines, as they were then'),
  text: z.string(),
  at: time,
  sent: z.boolean().describe('It has gone back with the work, or to its holder'),
  outdated: z.boolean().describe('The work has changed its file since'),
  rule: z.string().optional().describe('The rule that was made of it'),
});
export type ReviewComment = z.infer<typeof comment>;

/** The most serious first. */
export const concernKinds = [
  'secret',
  'test_deleted',
  'test_skipped',
  'assertions_removed',
  'test_failed',
  'untested',
  'ci',
  'hook',
  'dependencies',
  'outside_paths',
] as const;

const concern = z.object({
  kind: z.enum(concernKinds),
  path: z.string().optional(),
  line: z.int().optional().describe('In the new version'),
  text: z.string(),
  wording: wordingField,
});
export type Concern = z.infer<typeof concern>;

const waiting = summary.extend({
  finishedAt: time,
  round: z.int().describe('1, and one more each time that it was sent back'),
  code: z.enum(codeStates).optional().describe('Absent until git has been asked'),
});

const readFiles = z.array(z.string()).describe('The files that are read, and unchanged since');

export const reviewOperations = {
  'review.list': contract({
    summary: 'List the finished work whose code waits to be read and landed, oldest first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ ...projectFilter, ...paging }),
    output: pageOf(waiting).extend({
      total: z.int(),
      landedUnread: z.int().describe('How many of them were landed elsewhere'),
    }),
    readsDisk: true,
    example: {},
  }),
  'review.get': contract({
    summary:
      "Say what deserves a look in a work's code, which tests ran on it, and what you have read and said.",
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: workId }),
    output: z.object({
      waiting: z.boolean().describe('It is in `review.list`'),
      round: z.int(),
      plan: z
        .string()
        .optional()
        .describe('The plan whose branch it has joined, and with which it is meant to land'),
      finishedAt: time.optional().describe('When it was last finished with changes'),
      seenUpTo: z.int().optional().describe('Where it stood when you last sent it back'),
      upTo: z.int().describe('Where it stands now'),
      concerns: z.array(concern),
      proofs: z.array(observedCommand).describe('The last run of each test command and check'),
      read: readFiles,
      comments: z.array(comment),
    }),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'review.code': contract({
    summary: "Mark a work's present changes as read.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: workId,
      paths: listOf(filePath).optional().describe('Default: all its files'),
      upTo: z.int().min(0).optional().describe('From `review.get`: what changed after that stays unread'),
      undo: z.boolean().optional().describe('Mark them as unread'),
    }),
    output: z.object({ read: readFiles }),
    positional: ['id'],
    example: { id: 'work-1', paths: ['src/refunds.ts'] },
  }),
  'review.comment': contract({
    summary: 'Comment on a line or a range. It reaches whoever holds the work now, or next.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: workId,
      path: filePath,
      line: z.int().min(1),
      text: requiredText,
      endLine: z.int().min(1).optional().describe('The last line of a range'),
      side: side.optional().describe('`old` counts lines as they were before the work; default: `new`'),
      after: changedAfter,
    }),
    output: comment,
    positional: ['id', 'path', 'line', 'text'],
    example: { id: 'work-1', path: 'src/refunds.ts', line: 12, text: 'Round to cents first' },
  }),
  'review.uncomment': contract({
    summary: 'Remove a comment that has not been sent.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: commentId }),
    output: z.object({}),
    positional: ['id'],
    example: { id: 'comment-1' },
  }),
  'review.rule': contract({
    summary: 'Make a comment a rule, which all later work on those paths is given.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: commentId,
      paths: listOf(projectPath).min(1).optional().describe('Globs; default: the file of the comment'),
      title: line.optional().describe("Default: the comment's first line"),
    }),
    output: z.object({ rule: summary }),
    positional: ['id'],
    example: { id: 'comment-1', paths: ['src/payments/**'] },
  }),
  'review.skip': contract({
    summary: 'Take work out of Review without reading it.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      ids: listOf(workId).min(1).optional().describe('Default: all that was landed elsewhere'),
      ...projectFilter,
    }),
    output: z.object({ skipped: z.int() }),
    example: { ids: ['work-1'] },
  }),
};
