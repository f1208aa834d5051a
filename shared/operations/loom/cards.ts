import { z } from 'zod';
import { card, cardFields, correction, link, node, summary, type CardField } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { authorKind, id, line, listOf, pageOf, paging, projectFilter, time } from '../../fields.ts';
import { relations } from '../../relations.ts';
import { cardEvents, nodeStatuses, nodeTypes } from '../../vocabulary.ts';

const nodeId = id.describe('A card id, such as work-12');
const nodeType = z.enum(nodeTypes).describe('The type of card');
const version = z.int().min(1).describe('The version that you read');
const relation = z.enum(relations).describe('The relation');

export const outgoingLinks = listOf(z.strictObject({ relation, to: id })).describe('Links from it');

const clearableFields = Object.fromEntries(
  Object.entries(cardFields.shape).map(([name, field]) => [
    name,
    field.nullable().describe(field.unwrap().description ?? name),
  ]),
) as { [Field in CardField]: z.ZodNullable<(typeof cardFields.shape)[Field]> };

const linkEnds = z.strictObject({ from: nodeId, relation, to: nodeId });

export const lookAlike = summary.extend({ author: z.string(), similarity: z.number() });
export type LookAlike = z.infer<typeof lookAlike>;

export const cardOperations = {
  'node.create': contract({
    summary: 'Create work, a resource, a procedure, a person or a rule. Returns its look-alikes too.',
    effect: 'write',
    proposable: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      type: nodeType,
      ...cardFields.shape,
      title: cardFields.shape.title.unwrap(),
      project: id.nullable().optional().describe('Default: that of the current folder; null: every project'),
      confidential: z.boolean().optional().describe('Mark it as confidential'),
      links: outgoingLinks.optional(),
    }),
    output: node.extend({ similar: z.array(lookAlike) }),
    positional: ['type', 'title'],
    example: { type: 'work', title: 'Add the refund endpoint', priority: 1, paths: ['src/api/**'] },
  }),
  'node.get': contract({
    summary: 'Read a whole card with its links. Work also says why it is not ready.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: nodeId,
      withLinks: z.boolean().default(true).describe('false leaves them out: `telar node links` pages them'),
      bodyFrom: z.int().min(0).optional().describe('Skip this many characters of the body'),
    }),
    output: node.extend({
      links: z.array(link),
      linked: z.array(summary).describe('The cards at the other end of the links'),
    }),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'node.update': contract({
    summary: 'Change fields of a card; null clears one. A stale version is a conflict.',
    effect: 'write',
    proposable: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: nodeId,
      version,
      ...clearableFields,
      project: id.nullable().optional().describe('Move it to this project; null: every project'),
      confidential: z.boolean().optional().describe('Mark it as confidential'),
      correction: correction
        .optional()
        .describe('When the card was wrong: what it said, and how that was seen'),
    }),
    output: node,
    positional: ['id'],
    example: { id: 'work-1', version: 1, priority: 0 },
  }),
  'node.list': contract({
    summary: 'List cards, oldest first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      type: nodeType.optional(),
      status: z.enum(nodeStatuses).optional().describe('Only cards with this status'),
      current: z.boolean().optional().describe('Leave out what is retired or only proposed'),
      topic: line.optional().describe('Only the rules of this topic'),
      newestFirst: z.boolean().optional().describe('The other way round'),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(summary),
    example: { type: 'rule', status: 'active' },
  }),
  'node.search': contract({
    summary: 'Search cards, logs and answers: any word order, prefixes, blind to case and accents.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      query: line.describe('Words; punctuation is text, never syntax'),
      type: nodeType.optional(),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(
      summary.extend({
        match: z.string().optional().describe('The line that matched, unless the title did'),
      }),
    ),
    positional: ['query'],
    example: { query: 'refund endpoint' },
  }),
  'node.links': contract({
    summary: 'List the links of a card, its own first, each with the card at its other end.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: nodeId, ...paging }),
    output: pageOf(link.extend({ other: summary })),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'node.mentions': contract({
    summary: 'List the cards whose text or log names this one, newest first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: nodeId, ...paging }),
    output: pageOf(summary),
    positional: ['id'],
    example: { id: 'rule-1' },
  }),
  'node.graph': contract({
    summary: 'The neighbourhood of a card: a few links of each kind, followed a few steps.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: nodeId,
      depth: z.int().min(1).max(3).default(1).describe('How many links away'),
    }),
    output: z.object({
      nodes: z.array(summary),
      links: z.array(link),
      cut: z.boolean().describe('There is more within that depth'),
    }),
    positional: ['id'],
    example: { id: 'work-1', depth: 2 },
  }),
  'rule.topics': contract({
    summary: 'List the topics of the rules of one status, with how many each has.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      status: z.enum(['active', 'proposed', 'retired']).default('active').describe('Of which rules'),
      ...projectFilter,
      ...paging,
    }),
    output: pageOf(z.object({ topic: z.string(), count: z.int() })),
    example: {},
  }),
  'node.retire': contract({
    summary: 'Retire a resource, procedure, person or rule. Nothing is deleted.',
    effect: 'write',
    proposable: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: nodeId, version: version.optional() }),
    output: node,
    positional: ['id'],
    example: { id: 'rule-1' },
  }),
  'node.revisions': contract({
    summary: 'List the revisions of a card, newest first.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: nodeId, ...paging }),
    output: pageOf(
      z.object({
        version: z.int(),
        at: time,
        author: z.string(),
        authorKind,
        changed: z.array(z.string()),
        events: z
          .array(z.object({ event: z.enum(cardEvents), author: z.string(), at: time }))
          .optional()
          .describe('What else happened to it at this version, oldest first'),
        correction: correction.optional(),
      }),
    ),
    positional: ['id'],
    example: { id: 'work-1' },
  }),
  'node.revision': contract({
    summary: 'Read a card as it was at one revision.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ id: nodeId, revision: z.int().min(1).describe('Its version at the time') }),
    output: card.extend({ id: z.string(), version: z.int(), at: time, author: z.string(), authorKind }),
    positional: ['id', 'revision'],
    example: { id: 'work-1', revision: 1 },
  }),
  'node.restore': contract({
    summary: 'Bring back the text of an earlier revision or, with none named, a retired card.',
    effect: 'write',
    proposable: true,
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      id: nodeId,
      version,
      revision: z
        .int()
        .min(1)
        .optional()
        .describe('The revision whose text is to come back. A retired card stays retired'),
    }),
    output: node,
    positional: ['id'],
    example: { id: 'work-1', version: 3, revision: 1 },
  }),
  'link.add': contract({
    summary: 'Link two cards. A link that would leave work waiting for ever is refused.',
    effect: 'write',
    proposable: true,
    callers: callers.agentsAndOwner,
    input: linkEnds,
    output: link,
    positional: ['from', 'relation', 'to'],
    example: { from: 'work-2', relation: 'blocked_by', to: 'work-1' },
  }),
  'link.remove': contract({
    summary: 'Remove a link.',
    effect: 'write',
    proposable: true,
    callers: callers.agentsAndOwner,
    input: linkEnds,
    output: link,
    positional: ['from', 'relation', 'to'],
    example: { from: 'work-2', relation: 'blocked_by', to: 'work-1' },
  }),
};
