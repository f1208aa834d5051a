import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { projectFilter, wordingField } from '../../fields.ts';

const organisationState = z.object({
  project: z.string(),
  status: z.enum(['none', 'in_force', 'changed', 'broken']),
  accepted: z.string().optional().describe('The text that is in force'),
  file: z.string().optional().describe('The text on disk'),
  digest: z.string().describe('Of the text on disk'),
  problemWording: wordingField,
  problem: z.string().optional().describe('Its line and field, when it is broken'),
  profiles: z.array(z.string()).describe('Those in force'),
});
export type OrganisationState = z.infer<typeof organisationState>;

const changedContract = z.object({
  id: z.string().describe('Of the project'),
  name: z.string(),
  problem: organisationState.shape.problem,
  problemWording: wordingField,
});
export type ChangedContract = z.infer<typeof changedContract>;

export const organisationOperations = {
  'contract.get': contract({
    summary: "Compare a project's telar.json with the one that is in force.",
    effect: 'read',
    readsDisk: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject(projectFilter),
    output: organisationState,
    example: {},
  }),
  'contract.changed': contract({
    summary: 'List the projects whose telar.json is not the one in force.',
    effect: 'read',
    readsDisk: true,
    callers: callers.owner,
    input: z.strictObject({}),
    output: z.object({ items: z.array(changedContract) }),
    example: {},
  }),
  'contract.accept': contract({
    summary: "Put a project's telar.json in force as it now stands, or its absence.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      digest: z.string().max(64).optional().describe('That of the text you read; another is a conflict'),
      ...projectFilter,
    }),
    output: organisationState,
    positional: ['digest'],
    example: {},
  }),
  'contract.starter': contract({
    summary: 'Print a telar.json to start from, fitted to what the project has.',
    effect: 'read',
    readsDisk: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject(projectFilter),
    output: z.object({ text: z.string() }),
    example: {},
  }),
};
