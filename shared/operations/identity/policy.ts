import { z } from 'zod';
import { packNames } from '../../commands/packs/names.ts';
import { callers, contract } from '../../contract.ts';
import { unless, line, listOf, projectFilter, time, wordingField } from '../../fields.ts';
import { say } from '../../messages/say.ts';

const mode = z.enum(['enforce', 'assist', 'observe']);
export type GuardMode = z.infer<typeof mode>;

const packName = z.enum(packNames);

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
  .refine(
    (entry) => entry.command !== undefined || Boolean(entry.says?.length),
    unless(say('validation.commandOrSays')),
  );

const policy = z.object({
  project: z.string().optional(),
  guard: mode,
  until: time.optional().describe('When the guard goes back to the mode that it had'),
  requireIndependentAcceptance: z.boolean(),
  packsOff: z.array(packName).describe('The packs that are switched off'),
  private: z.array(z.string()).describe("The owner's own globs, beside the packs"),
  destructive: z.array(destructiveEntry).describe("The owner's own entries, beside the packs"),
});
export type Policy = z.infer<typeof policy>;

const listedPack = z.object({
  name: packName,
  on: z.boolean(),
  entries: z.array(
    z.object({
      kind: z
        .enum(['irreversible', 'files', 'revealing'])
        .describe('Commands that need approval, private files, or commands that print a credential'),
      name: z.string(),
      wording: wordingField,
      covers: z.array(z.string()).describe('Its globs, or the forms of its commands'),
    }),
  ),
});
export type ListedPack = z.infer<typeof listedPack>;

export const policyOperations = {
  'policy.get': contract({
    summary: "Read a project's guard mode, the packs that are off, and the owner's own entries.",
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ ...projectFilter }),
    output: policy,
    example: {},
  }),
  'policy.packs': contract({
    summary: 'List the packs of irreversible actions and of private files, with what each holds.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ ...projectFilter }),
    output: z.object({ packs: z.array(listedPack) }),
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
      packsOff: listOf(packName).optional().describe('The packs to have off; replaces the list'),
      private: listOf(line)
        .optional()
        .describe('Globs that no agent may read, beside the packs; replaces the list'),
      destructive: listOf(destructiveEntry)
        .optional()
        .describe('What needs approval, beside the packs; replaces the list'),
    }),
    output: policy,
    example: { guard: 'assist' },
  }),
};
