import { z } from 'zod';
import { cardFields, lease, logLine, node, summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { id, line, listOf, pageOf, paging, projectFilter, requiredText } from '../../fields.ts';
import { workStatuses, writtenLineKinds } from '../../vocabulary.ts';
import { outgoingLinks } from '../loom/cards.ts';
import { lookAlike } from '../loom/cards.ts';
import { briefing, briefingOptions } from './briefing.ts';

const workId = id.describe('A work id, such as work-12');
const profile = line.optional().describe('The profile that you act as');
const generation = z.int().min(1).optional().describe('The generation of your claim');
const criteria = listOf(z.int().min(1));
const oneWeek = 7 * 24 * 3600;

const claimOptions = {
  profile,
  ttlSeconds: z.int().min(1).max(oneWeek).default(1800).describe('How long you may stay silent'),
  ...briefingOptions,
};

const workCard = cardFields
  .pick({
    body: true,
    priority: true,
    labels: true,
    criteria: true,
    paths: true,
    profile: true,
    notBefore: true,
    due: true,
    origin: true,
  })
  .extend({ title: line.describe('One line'), links: outgoingLinks.optional() });

const claimed = z.object({ work: node, lease, context: briefing });
const changed = z.object({ work: node });

const queueItem = summary.extend({
  ready: z.boolean(),
  holder: z.string().optional(),
  waitsFor: z.enum(['blocker', 'hold', 'date', 'children', 'ancestor']).optional(),
});
export type QueueItem = z.infer<typeof queueItem>;

const reached = z.object({ items: z.array(summary).describe('The first of them'), count: z.int() });
export type Reached = z.infer<typeof reached>;

const among = {
  under: workId.optional().describe('Only the parts of this parent'),
  label: line.optional().describe('Only work with this label'),
};

export const workOperations = {
  'work.ready': contract({
    summary: 'List the work that can be claimed now, by priority and then age.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ profile, ...among, ...projectFilter, ...paging }),
    output: pageOf(summary),
    example: {},
  }),
  'work.list': contract({
    summary: 'List work with its holder or what it waits for. Closed work comes newest first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      status: z.enum(workStatuses).optional().describe('Default: all but closed'),
      label: line.optional().describe('Only work with this label'),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(queueItem),
    example: { status: 'blocked' },
  }),
  'work.claim': contract({
    summary: 'Claim work, by default the first ready, and get its briefing.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({
      id: workId.optional(),
      takeOver: z.boolean().optional().describe('From a holder in this tree, silent for five minutes'),
      ...among,
      ...claimOptions,
    }),
    output: claimed,
    positional: ['id'],
    example: {},
  }),
  'work.start': contract({
    summary: 'Create work and claim it, in one call.',
    effect: 'write',
    callers: callers.agents,
    input: z.strictObject({ ...workCard.omit({ notBefore: true }).shape, ...claimOptions }),
    output: claimed.extend({
      similar: z.array(lookAlike).optional().describe('Unclosed work that it looks like'),
    }),
    positional: ['title'],
    example: { title: 'Fix the flaky checkout test' },
  }),
  'work.log': contract({
    summary: 'Add a line to the log. Anyone may leave a note; other lines need the claim.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      text: requiredText.describe('What happened'),
      kind: z.enum(writtenLineKinds).default('action').describe('The kind of line'),
      why: requiredText.optional().describe('The reason; a decision needs one'),
      generation,
    }),
    output: logLine,
    positional: ['id', 'text'],
    example: { id: 'work-1', text: 'Refunds are idempotent by key', kind: 'decision', why: 'Banks retry' },
  }),
  'work.history': contract({
    summary: 'Read the log, oldest first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      newestFirst: z.boolean().optional().describe('Start from the last line'),
      ...paging,
    }),
    output: pageOf(logLine),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'work.tick': contract({
    summary: 'Tick criteria, or untick them.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      met: criteria.min(1).describe('Criteria, counted from 1'),
      undo: z.boolean().optional().describe('Untick them'),
      generation,
    }),
    output: changed,
    positional: ['id', 'met'],
    example: { id: 'work-1', met: [1, 2] },
  }),
  'work.release': contract({
    summary: 'Give up the claim and leave the work pending. The owner takes work back with it.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      reason: requiredText.optional().describe('What the next holder should know'),
      generation,
    }),
    output: changed,
    positional: ['id'],
    example: { id: 'work-1', reason: 'The endpoint works; its tests remain' },
  }),
  'work.close': contract({
    summary: 'Close work with its result, and free what waited for it.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      result: requiredText.describe('What is now true'),
      verification: requiredText.describe('How anyone can check that'),
      met: criteria.optional().describe('Criteria to tick, counted from 1'),
      learned: requiredText.optional().describe('What the next agent should know that the loom did not say'),
      generation,
    }),
    output: changed.extend({ unblocked: z.array(z.string()) }),
    positional: ['id', 'result', 'verification'],
    example: { id: 'work-1', result: 'POST /refunds works', verification: 'npm test', met: [1] },
  }),
  'work.accept': contract({
    summary: 'Accept work in review that you and your delegation tree had no part in.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: workId, evidence: requiredText.describe('What you checked, and saw') }),
    output: changed.extend({ unblocked: z.array(z.string()) }),
    positional: ['id', 'evidence'],
    example: { id: 'work-1', evidence: 'Ran npm test; refunded a test order twice' },
  }),
  'work.reject': contract({
    summary: 'Send work in review back to the queue, with your evidence.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: workId, evidence: requiredText.describe('What you saw fail') }),
    output: changed,
    positional: ['id', 'evidence'],
    example: { id: 'work-1', evidence: 'The second refund is paid too' },
  }),
  'work.handoff': contract({
    summary: 'Release work to another profile.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      to: line.describe('The profile that receives it'),
      impact: requiredText.describe('What is affected'),
      condition: requiredText.describe('What must hold to go on'),
      generation,
    }),
    output: changed,
    positional: ['id', 'to', 'impact', 'condition'],
    example: { id: 'work-1', to: 'architect', impact: 'The event format changes', condition: 'It is agreed' },
  }),
  'work.hold': contract({
    summary: 'Stop work until the owner acts. Nothing automatic lifts a hold.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: workId,
      evidence: requiredText.describe('What you saw'),
      needed: requiredText.describe('What the owner must do'),
      generation,
    }),
    output: changed,
    positional: ['id', 'evidence', 'needed'],
    example: { id: 'work-1', evidence: 'The sandbox answers 402', needed: 'Renew the test account' },
  }),
  'work.resume': contract({
    summary: 'Lift a hold.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: workId,
      answer: requiredText.optional().describe('What the next holder should know'),
    }),
    output: changed,
    positional: ['id'],
    example: { id: 'work-1', answer: 'Renewed until March' },
  }),
  'work.reach': contract({
    summary:
      'Name the other work that cancelling this would change or, if it is closed, that reopening it would.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: workId }),
    output: z.object({
      parts: reached.describe('Its unclosed parts, or those that were cancelled with it'),
      dependants: reached.describe('What waits for any of them, and would go on hold or be blocked again'),
      ancestors: reached.describe('The closed work that it is part of, which would reopen'),
    }),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'work.cancel': contract({
    summary: 'Close work that will not be done, with its unclosed children. Dependants go on hold.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: workId, reason: requiredText.describe('Why not'), generation }),
    output: changed.extend({
      held: z.array(z.string()),
      parts: z.array(z.string()).optional().describe('Cancelled with it'),
    }),
    positional: ['id', 'reason'],
    example: { id: 'work-1', reason: 'The provider does refunds itself' },
  }),
  'work.reopen': contract({
    summary: 'Put closed work back in the queue.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      id: workId,
      reason: requiredText.describe('What is still to do'),
      withParts: z.boolean().optional().describe('Also the parts that were cancelled with it'),
    }),
    output: changed.extend({
      stillCancelled: z.array(z.string()).optional().describe('Parts that were cancelled with it'),
    }),
    positional: ['id', 'reason'],
    example: { id: 'work-1', reason: 'Partial refunds fail' },
  }),
  'work.plan': contract({
    summary: 'Create a parent, its children and their links, all or nothing.',
    effect: 'write',
    proposable: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      ...workCard.shape,
      title: workCard.shape.title.optional().describe('Of a new parent'),
      id: workId.optional().describe('In place of a title: existing work that is to be the parent'),
      draft: z.boolean().optional().describe('No part is ready until the owner has approved the plan'),
      ...projectFilter,
      children: listOf(
        z.strictObject({
          ...workCard.shape,
          after: criteria.optional().describe('Siblings that it waits for, counted from 1'),
        }),
      )
        .min(1)
        .describe('Each as for work: title, body, criteria, paths…, and after: [sibling numbers]'),
    }),
    output: z.object({ work: node, children: z.array(summary) }),
    positional: ['title'],
    example: { title: 'Refunds', children: [{ title: 'Endpoint' }, { title: 'Button', after: [1] }] },
  }),
  'work.fork': contract({
    summary: 'Copy work, with its resources, procedures and rules, as new work that names its origin.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: workId, title: line.optional().describe('Default: the same title') }),
    output: changed,
    positional: ['id'],
    example: { id: 'work-1', title: 'Refunds, through the batch API' },
  }),
};
