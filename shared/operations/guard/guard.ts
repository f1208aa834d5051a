import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { guardReasons } from '../../errors.ts';
import {
  unless,
  line,
  pageOf,
  paging,
  projectFilter,
  requiredText,
  text,
  time,
  wordingField,
} from '../../fields.ts';
import { say } from '../../messages/say.ts';

const reason = z.object({
  code: z.enum(guardReasons),
  message: z.string(),
  wording: wordingField,
  hint: z.string().describe('The one command that mends it; a comment after it names the MCP tool'),
});
export type Reason = z.infer<typeof reason>;

const verdict = z.object({
  allow: z.boolean(),
  reasons: z.array(reason),
  observed: z
    .array(reason)
    .optional()
    .describe('What would have been refused, while the guard only observes'),
  snapshot: z.string().optional().describe('The one that was taken, because this may discard something'),
});
export type Verdict = z.infer<typeof verdict>;

const cwd = line.optional().describe('The folder that it happens in; default: yours');

export const guardOperations = {
  'guard.check': contract({
    summary: 'Ask whether a command, an edit, a fetch or a tool call may go ahead.',
    effect: 'write',
    callers: callers.agents,
    input: z
      .strictObject({
        command: text.optional().describe('A shell command'),
        shell: z
          .enum(['bash', 'powershell'])
          .optional()
          .describe('With `command`: its language; default: bash'),
        path: z.string().min(1).max(4096).optional().describe('A file or folder'),
        paths: z
          .array(z.string().min(1).max(4096))
          .min(1)
          .max(2000)
          .optional()
          .describe('Several that one tool call touches'),
        access: z.enum(['read', 'write']).optional().describe('With `path` or `paths`; default: write'),
        url: requiredText.optional().describe('An address to fetch'),
        tool: line.optional().describe("Another server's tool"),
        args: z.record(z.string(), z.unknown()).optional().describe('With `tool`: its arguments'),
        cwd,
        callId: z.string().min(1).max(200).optional().describe('Asked again, it gets the same answer'),
        dryRun: z.boolean().optional().describe('Only say what the answer would be: spend and store nothing'),
      })
      .refine(
        ({ command, path, paths, url, tool }) =>
          [command, path, paths, url, tool].filter((given) => given !== undefined).length === 1,
        unless(say('validation.oneAttempt')),
      ),
    output: verdict,
    example: { command: 'git status' },
  }),
  'guard.try': contract({
    summary:
      "Say what the guard makes of a command at a project's root, from an agent that has changed nothing. It does not run it.",
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ command: requiredText.describe('A bash command'), ...projectFilter }),
    output: z.object({
      outcome: z.enum(['passes', 'needs_work', 'needs_approval', 'refused']),
      reasons: z.array(reason.pick({ message: true, wording: true })),
    }),
    example: { command: 'terraform destroy' },
  }),
  'guard.observations': contract({
    summary: 'List what the guard would have refused while it only observed, newest first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ ...paging }),
    output: pageOf(
      z.object({
        at: time,
        session: z.string(),
        project: z.string().optional(),
        subject: z.string(),
        codes: z.array(z.enum(guardReasons)),
      }),
    ),
    example: {},
  }),
};
