import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { guardReasons } from '../../errors.ts';
import { line, listOf, pageOf, paging, projectFilter, requiredText, text, time } from '../../fields.ts';

const mode = z.enum(['enforce', 'assist', 'observe']);
export type GuardMode = z.infer<typeof mode>;

const reason = z.object({
  code: z.enum(guardReasons),
  message: z.string(),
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
});
export type Verdict = z.infer<typeof verdict>;

const destructiveEntry = z
  .strictObject({
    name: line.describe('What the refusal calls it'),
    command: line.optional().describe('A program and its subcommands, such as git push'),
    with: listOf(line)
      .optional()
      .describe('It has one of these options or operands; a final * is any ending'),
    unless: listOf(line).optional().describe('It has none of these'),
    says: listOf(line).optional().describe('It sends one of these phrases somewhere'),
    outside: z.boolean().optional().describe('It removes outside the working tree and temporary folders'),
  })
  .refine((entry) => entry.command !== undefined || Boolean(entry.says?.length), 'needs `command` or `says`');

const policy = z.object({
  project: z.string().optional(),
  guard: mode,
  until: time.optional().describe('When the guard goes back to the mode that it had'),
  requireIndependentAcceptance: z.boolean(),
  private: z.array(z.string()),
  destructive: z.array(destructiveEntry),
});
export type Policy = z.infer<typeof policy>;

const cwd = line.optional().describe('The folder that it happens in; default: yours');

export const guardOperations = {
  'guard.check': contract({
    summary: 'Ask whether a command, an edit, a fetch or a tool call may go ahead.',
    effect: 'write',
    callers: callers.agents,
    input: z
      .strictObject({
        command: text.optional().describe('A shell command'),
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
        'Give exactly one of command, path, paths, url and tool',
      ),
    output: verdict,
    example: { command: 'git status' },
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
  'policy.get': contract({
    summary: "Read a project's guard mode, private files and destructive list.",
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ ...projectFilter }),
    output: policy,
    example: {},
  }),
  'policy.set': contract({
    summary: 'Change the policy of a project or, outside any, the one that all projects start from.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      ...projectFilter,
      guard: mode
        .optional()
        .describe('assist opens work for an ordinary edit; observe refuses only for a pause or a budget'),
      minutes: z
        .number()
        .positive()
        .max(10_080)
        .optional()
        .describe('How long the mode lasts; observe needs it'),
      requireIndependentAcceptance: z.boolean().optional().describe('Closing moves work to review'),
      private: listOf(line).optional().describe('Globs that no agent may read; replaces the list'),
      destructive: listOf(destructiveEntry).optional().describe('What needs approval; replaces the list'),
    }),
    output: policy,
    example: { guard: 'assist' },
  }),
};
