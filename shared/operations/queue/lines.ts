import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { paging, projectFilter, time } from '../../fields.ts';
import { lineAuthor, namedFile } from '../code/lines.ts';

const rules = z
  .array(z.object({ id: z.string(), title: z.string() }))
  .describe('Those whose paths cover the file');

const reason = z.object({
  path: z.string(),
  line: z.int(),
  text: z.string().describe('The line itself'),
  author: lineAuthor,
  writtenAt: time.optional().describe("For an AI's line"),
  agent: z
    .object({ host: z.string().optional(), session: z.string().optional() })
    .optional()
    .describe('As Telar saw it, or as a git-ai note has it'),
  read: z.boolean().optional().describe("For an AI's line: the owner has read it"),
  reading: z.object({ by: z.string(), at: time, in: z.enum(['review', 'authorship']) }).optional(),
  work: summary
    .extend({
      brief: z.string(),
      result: z.string().optional(),
      decisions: z.array(z.object({ text: z.string(), why: z.string().optional() })).describe('The last ten'),
      answers: z
        .array(z.object({ question: z.string(), answer: z.string() }))
        .describe("The owner's last five"),
    })
    .optional(),
  commit: z
    .object({ id: z.string(), subject: z.string(), author: z.string(), at: time })
    .optional()
    .describe('The last that changed it, if it is committed'),
  rules,
});
export type LineReason = z.infer<typeof reason>;

const unreadFile = z.object({
  project: z.string(),
  path: z.string(),
  unread: z.int().describe('In lines'),
  edits: z.int().describe('How often agents have written in it'),
  since: time.describe('When its oldest unread line was written'),
  rules,
});
export type UnreadFile = z.infer<typeof unreadFile>;

export const lineReasonOperations = {
  'code.why': contract({
    summary: 'Say why a line of code is there: its work, brief and decisions. Ask before you remove one.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ ...namedFile, line: z.int().min(1) }),
    output: reason,
    positional: ['path', 'line'],
    readsDisk: true,
    example: { path: 'README.md', line: 1 },
  }),
  'code.unread': contract({
    summary:
      'List the files to read next: first those that a rule covers, then those that agents change most.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ ...projectFilter, limit: paging.limit }),
    output: z.object({
      items: z.array(unreadFile),
      total: z.int().describe('How many files have unread lines'),
    }),
    readsDisk: true,
    example: {},
  }),
};
