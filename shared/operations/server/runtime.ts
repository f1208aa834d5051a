import { z } from 'zod';
import { callers, contract } from '../../contract.ts';

export const runtimeOperations = {
  'core.status': contract({
    summary: 'Describe the running core, and the caller as it sees them.',
    effect: 'read',
    callers: callers.thisMachine,
    input: z.strictObject({}),
    output: z.object({
      version: z.string(),
      pid: z.int(),
      home: z.string().describe('The data folder'),
      host: z.enum(['window', 'headless']),
      onDemand: z.boolean().optional().describe('A call started it'),
      owner: z.string().optional().describe('Absent until the first run'),
      waiting: z.int().describe('How many things wait for the owner'),
      paused: z.boolean().describe('All agents are paused'),
      launches: z.int().describe('How many run or wait'),
      autopilots: z.int().describe('How many runs have not ended'),
      collectorDue: z.boolean().describe('A month has passed since its last run ended'),
      demoPin: z.string().optional().describe('Only in the loom of `telar demo`'),
      session: z.string().optional(),
      project: z.string().optional(),
      work: z.string().optional().describe('The work that the session holds'),
    }),
    example: {},
  }),
  'core.greeting': contract({
    summary: 'Say what a browser may know before the PIN.',
    effect: 'read',
    callers: callers.everyone,
    input: z.strictObject({}),
    output: z.object({ hasOwner: z.boolean(), isDemo: z.boolean() }),
    example: {},
  }),
  'core.stop': contract({
    summary: 'Finish the calls under way, then stop the core.',
    effect: 'read',
    callers: callers.thisMachine,
    input: z.strictObject({}),
    output: z.object({ pid: z.int() }),
    example: {},
  }),
};
