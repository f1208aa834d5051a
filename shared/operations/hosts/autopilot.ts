import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, line, listOf, pageOf, paging, projectFilter, time } from '../../fields.ts';
import { launchHosts } from '../../hosts.ts';
import { autopilotStatuses } from '../../vocabulary.ts';
import { workId } from '../code/changes.ts';
import { hostChoice, reasonFields } from './launches.ts';

const autopilotId = id.describe('An autopilot id, such as autopilot-2');

const ceilings = {
  usd: z.number().positive().optional().describe('It stops when its launches have cost so many dollars'),
  tokens: z.int().positive().optional().describe('The same in tokens'),
  minutes: z.number().positive().optional().describe('The same in minutes since its start'),
};

const autopilot = z.object({
  id: z.string(),
  status: z.enum(autopilotStatuses),
  branch: z.string().describe("The plan's own, which its finished parts join"),
  ...reasonFields,
  under: z.string(),
  host: z.enum(launchHosts),
  model: z.string().optional(),
  parallel: z.int(),
  ...ceilings,
  secrets: z.array(z.string()),
  spent: z.object({ tokens: z.number(), usd: z.number().optional().describe('Absent when it is not known') }),
  startedAt: time,
  endedAt: time.optional(),
});
export type Autopilot = z.infer<typeof autopilot>;

export const autopilotOperations = {
  'autopilot.start': contract({
    summary: 'Work through an approved plan, a few launches at a time, on a branch of its own.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      under: workId.describe('The parent of the plan'),
      ...hostChoice,
      parallel: z.int().min(1).max(16).default(2).describe('How many agents work at once'),
      ...ceilings,
      secrets: listOf(line)
        .optional()
        .describe('These stay open for its agents alone, also when the vault locks'),
      ...projectFilter,
    }),
    output: autopilot,
    positional: ['under', 'host'],
    example: { under: 'work-1', host: 'claude', usd: 20 },
  }),
  'autopilot.get': contract({
    summary: 'Show a run of the autopilot.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: autopilotId }),
    output: autopilot,
    positional: ['id'],
    example: { id: 'autopilot-1' },
  }),
  'autopilot.list': contract({
    summary: 'List the runs of the autopilot, newest first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ under: workId.optional(), ...paging }),
    output: pageOf(autopilot),
    example: {},
  }),
  'autopilot.stop': contract({
    summary: "Stop a run and its launches. What has joined the plan's branch stays there.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: autopilotId }),
    output: autopilot,
    positional: ['id'],
    example: { id: 'autopilot-1' },
  }),
};
