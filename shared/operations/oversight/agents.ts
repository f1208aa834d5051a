import { z } from 'zod';
import { summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { unless, id, line, pageOf, paging, requiredText, time } from '../../fields.ts';
import { say } from '../../messages/say.ts';
import { budget, spent } from './budgets.ts';

const agentId = line.describe('A host and a profile, such as claude/default');
const tally = z.object({ passed: z.int(), failed: z.int() });

const agent = z.object({
  id: z.string(),
  level: z.int(),
  paused: z.boolean(),
  scorecard: z.object({
    acceptances: tally,
    checks: tally,
    spotChecks: tally,
    evaluatedAt: time.optional().describe('The last acceptance, rejection or spot check'),
    fresh: z.boolean(),
  }),
  deedsToReview: z.int(),
});
export type Agent = z.infer<typeof agent>;

const agentDetail = agent.extend({
  trustedOn: z.array(summary).describe('The resources on which it needs no approval at level 2'),
  deeds: z
    .array(
      z.object({ id: z.int(), command: z.string(), destination: z.string(), work: z.string(), at: time }),
    )
    .describe('What it did under a standing approval, and the owner has yet to review'),
  toSpotCheck: z.array(summary).describe('Its latest closed work that nobody has evaluated'),
});

const sessionInTree = z.object({
  id: z.string(),
  agent: z.string(),
  person: z.string(),
  depth: z.int(),
  state: z.enum(['active', 'expired', 'ended']),
  work: z.string().optional(),
  paths: z.array(z.array(z.string())).describe('A path must be covered by each of these lists'),
  secrets: z.array(z.string()).optional().describe('Absent: any that its work may use'),
  cleared: z.boolean(),
  tainted: z.boolean().describe('It has read confidential cards'),
  expiresAt: time.optional(),
  limit: budget.optional(),
  spent: spent.describe('With all its delegates'),
  startedAt: time,
});
export type SessionInTree = z.infer<typeof sessionInTree>;

const forJobs = z.enum(['stop', 'run']);
const everyone = z.object({
  allPaused: z.boolean(),
  jobs: forJobs.describe('What scheduled jobs do now'),
  items: z.array(agent),
});

export const agentOperations = {
  'agent.list': contract({
    summary: 'List the agents, each a host with a profile, with their autonomy and scorecards.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({}),
    output: everyone,
    example: {},
  }),
  'agent.get': contract({
    summary: 'Read an agent, with what there is to review of it.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ agent: agentId }),
    output: agentDetail,
    positional: ['agent'],
    example: { agent: 'claude/default' },
  }),
  'agent.pause': contract({
    summary: 'Stop one agent, or all, from claiming and from doing anything but read and log.',
    effect: 'write',
    // The brake works from the tray, before sign-in. Only releasing it needs the PIN.
    callers: ['local', 'owner'],
    input: z.strictObject({
      agent: agentId.optional(),
      jobs: forJobs.optional().describe('What scheduled jobs do while all agents are paused; default: stop'),
    }),
    output: everyone,
    positional: ['agent'],
    example: {},
  }),
  'agent.resume': contract({
    summary: 'End the pause of one agent, or the pause of all.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ agent: agentId.optional() }),
    output: everyone,
    positional: ['agent'],
    example: {},
  }),
  'agent.level': contract({
    summary: 'Set the autonomy of an agent. Raising it needs a fresh scorecard.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      agent: agentId,
      level: z.int().min(0).max(2).describe('0: every change needs approval; 1: risks do; 2: trust applies'),
    }),
    output: agentDetail,
    positional: ['agent', 'level'],
    example: { agent: 'claude/default', level: 0 },
  }),
  'agent.trust': contract({
    summary:
      'Grant a standing approval: at level 2 the agent acts on a resource, and is reviewed afterwards.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      agent: agentId,
      destination: id.describe('A resource id'),
      undo: z.boolean().optional().describe('Take it back'),
    }),
    output: agentDetail,
    positional: ['agent', 'destination'],
    example: { agent: 'claude/default', destination: 'resource-2' },
  }),
  'agent.evaluate': contract({
    summary: 'Record a spot check of closed work, or the review of a command that ran on trust.',
    effect: 'write',
    callers: callers.owner,
    input: z
      .strictObject({
        verdict: z.enum(['good', 'bad']).describe('Your verdict'),
        work: id.optional().describe('The work that you checked'),
        deed: z.int().optional().describe('The trusted command that you reviewed'),
        comment: requiredText.optional().describe('Left as a note on the work'),
      })
      .refine(
        ({ work, deed }) => (work === undefined) !== (deed === undefined),
        unless(say('validation.workOrCommand')),
      ),
    output: agentDetail,
    positional: ['verdict'],
    example: { verdict: 'good', work: 'work-1' },
  }),
  'session.list': contract({
    summary: 'List delegation trees, newest first, each session after its parent. `limit` counts trees.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject(paging),
    output: pageOf(sessionInTree),
    example: {},
  }),
};
