import { z } from 'zod';
import { card, correction, link } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { containing, id, pageOf, paging, requiredText, time } from '../../fields.ts';
import { nodeStatuses, nodeTypes } from '../../vocabulary.ts';

const proposalId = id.describe('A proposal id, such as proposal-3');
const comment = requiredText.optional().describe('What the agent should know');

/** One way in which a write would loosen an agent's limits. */
const loosening = z.object({
  code: z.enum([
    'changes_rule',
    'retires_rule',
    'restores_rule',
    'drops_rule',
    'changes_profile',
    'lists_secret',
    'weakens_production',
    'discloses',
    'moves_card',
  ]),
  node: z.string().describe('The card concerned; `new-1` is the first that the write would create'),
  rule: z.string().optional().describe('The rule that would no longer apply to it'),
});
export type Loosening = z.infer<typeof loosening>;

const nodeState = z.object({
  version: z.int(),
  status: z.enum(nodeStatuses),
  confidential: z.boolean(),
  project: z.string().optional().describe('Absent for a card of every project'),
  card,
});
export type NodeState = z.infer<typeof nodeState>;

const nodeChange = z.object({
  id: z.string(),
  type: z.enum(nodeTypes),
  before: nodeState.optional().describe('Absent for a card that it would create'),
  after: nodeState,
});
export type NodeChange = z.infer<typeof nodeChange>;

const effect = z.object({ changes: z.array(nodeChange), linked: z.array(link), unlinked: z.array(link) });
export type WriteEffect = z.infer<typeof effect>;

/** What its agent is told. It names nodes and quotes none. */
export const proposalReceipt = z.object({
  id: z.string(),
  status: z.enum(['pending', 'accepted', 'rejected']),
  reasons: z.array(loosening),
  message: z.string(),
  comment: z.string().optional(),
});
export type ProposalReceipt = z.infer<typeof proposalReceipt>;

const proposalSummary = proposalReceipt.extend({
  title: z.string().describe('The title of the card that it is about'),
  operation: z.string(),
  session: z.string(),
  work: z.string().optional().describe('The work that its agent held'),
  createdAt: time,
  decidedAt: time.optional(),
});
export type ProposalSummary = z.infer<typeof proposalSummary>;

const proposal = proposalSummary.extend({
  ...effect.shape,
  correction: correction.optional(),
  titles: z.record(z.string(), z.string()).describe('The titles of the cards that it names'),
  stale: z.boolean().describe('What it would change has changed since, so it can only be rejected'),
});
export type Proposal = z.infer<typeof proposal>;

export const proposalOperations = {
  'proposal.wait': contract({
    summary: 'Wait for the decision on a proposal. While it is pending, call again.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: proposalId,
      timeoutSeconds: z.number().min(0).max(50).default(25).describe('How long to wait for the owner'),
    }),
    output: proposalReceipt,
    positional: ['id'],
    example: { id: 'proposal-1', timeoutSeconds: 0 },
  }),
  'proposal.list': contract({
    summary: 'List proposals: those that wait oldest first, any other list newest first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({
      waiting: z.boolean().optional().describe('true: only what waits; false: only the history'),
      containing,
      ...paging,
    }),
    output: pageOf(proposalSummary),
    example: { waiting: true },
  }),
  'proposal.get': contract({
    summary: 'Read a proposal, with each card before and after it.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: proposalId }),
    output: proposal,
    positional: ['id'],
    example: { id: 'proposal-1' },
  }),
  'proposal.accept': contract({
    summary:
      "Make a proposed write, in its agent's name. It counts as your review of the cards that it revises.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: proposalId, comment }),
    output: proposalSummary,
    positional: ['id'],
    example: { id: 'proposal-1' },
  }),
  'proposal.reject': contract({
    summary: 'Turn a proposal down.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: proposalId, comment }),
    output: proposalSummary,
    positional: ['id'],
    example: { id: 'proposal-1', comment: 'The rule stays' },
  }),
};
