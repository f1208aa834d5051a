import { z } from 'zod';
import { card, link, summary } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import {
  id,
  line,
  listOf,
  pageOf,
  paging,
  projectFilter,
  requiredText,
  time,
  wordingField,
} from '../../fields.ts';
import { causeNames, findingKinds, findingStates, fixes } from '../../findings.ts';
import { shares } from '../loom/authorship.ts';

const kind = z.enum(findingKinds);
const fix = z.enum(fixes);

const sighting = z.object({
  kind,
  nodes: z.array(z.string()).describe('For a merge, the one to keep and then the one to retire'),
  titles: z.array(z.string()).optional().describe('Of those cards'),
  reason: z.string(),
  fix: fix.describe('The proposed fix, or the one that was applied'),
  cause: z.enum(causeNames).describe('The reason, for programs'),
  amount: z.number().optional().describe('The days, characters or percentage that the reason names'),
  detail: z.string().optional().describe('The ids or paths that the reason names, or what an agent said'),
});
export type Sighting = z.infer<typeof sighting>;

const finding = sighting.extend({
  id: z.string(),
  subject: summary.describe('The first of its cards'),
  state: z.enum(findingStates),
  skippedWording: wordingField,
  skipped: z.string().optional().describe('Why its fix was not applied'),
  proposedBy: z.string().optional(),
});
export type Finding = z.infer<typeof finding>;

const countsByKind = z.partialRecord(kind, z.int());

const health = z.object({
  findings: countsByKind,
  liveNodes: z.int().describe('Neither closed nor retired'),
  shares,
});
export type Health = z.infer<typeof health>;

const run = z.object({
  id: z.string(),
  startedAt: time,
  finishedAt: time.optional(),
  work: z.string().optional().describe('The closed work that records it'),
  followUp: z.string().optional().describe('The work that holds what was delegated'),
  before: health,
  after: health.optional(),
  steps: z.array(z.object({ kind, undecided: z.int(), applied: z.int(), kept: z.int(), resolved: z.int() })),
});
export type CleanUp = z.infer<typeof run>;
export type RunStep = CleanUp['steps'][number];

const effect = z.object({
  cards: z.array(z.object({ id: z.string(), before: card, after: card, resultWording: wordingField })),
  linked: z.array(link),
  unlinked: z.array(link),
  marks: z.array(
    z.object({
      id: z.string(),
      mark: z.enum([
        'retired',
        'closed',
        'cancelled',
        'held',
        'reviewed',
        'widened',
        'confidential',
        'limited',
        'revoked',
      ]),
    }),
  ),
});
export type FixEffect = z.infer<typeof effect>;

const findingId = id.describe('A finding id, such as finding-12');
const selection = {
  ids: listOf(findingId).optional().describe('Finding ids'),
  kind: kind.optional().describe('Instead of ids: every undecided finding of this kind'),
};
const choice = z.object({
  fix: fix.optional().describe('Default: the proposed one'),
  text: requiredText.optional().describe('For fill: what the card lacks'),
  swap: z.boolean().optional().describe('For merge: keep the second card, and retire the first'),
});
export type Choice = z.infer<typeof choice>;

const decided = z.object({ findings: z.array(finding) });

export const cleanUpOperations = {
  'gc.scan': contract({
    summary: 'Find what has gone stale, is missing or is there twice. It changes nothing.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ kind: kind.optional().describe('Only this kind'), ...projectFilter, ...paging }),
    output: pageOf(sighting).extend({ counts: countsByKind.describe('Of the whole scan') }),
    example: {},
  }),
  'gc.propose': contract({
    summary: 'Propose a fix, for the owner to decide in the clean-up.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      fix: z.enum(['merge', 'cancel', 'retire']).describe('Work is cancelled; other cards are retired'),
      nodes: z
        .array(id)
        .min(1)
        .max(2)
        .describe('One id, or for a merge the one to keep and the one to retire'),
      why: line.describe('Your reason, in one line'),
    }),
    output: finding,
    positional: ['fix', 'nodes'],
    example: { fix: 'merge', nodes: ['rule-1', 'rule-2'], why: 'Both forbid forced pushes' },
  }),
  'gc.merge': contract({
    summary: 'Merge two cards of one type. One gets the text and links of both; the other points to it.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      keep: id.describe('The card that stays'),
      retire: id.describe('The card that is retired'),
    }),
    output: finding,
    positional: ['keep', 'retire'],
    example: { keep: 'rule-1', retire: 'rule-2' },
  }),
  'gc.start': contract({
    summary: 'Scan and begin a run. In a run under way, scan again and keep what was decided.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({}),
    output: run,
    example: {},
  }),
  'gc.runs': contract({
    summary: 'List the clean-ups, newest first, and say when the next is due.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject(paging),
    output: pageOf(run).extend({
      dueAt: time,
      proposals: z.int().describe('From agents, waiting for a run'),
    }),
    example: {},
  }),
  'gc.findings': contract({
    summary: 'List the findings of a run.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({
      run: id.optional().describe('Default: the latest'),
      kind: kind.optional().describe('Only this kind'),
      state: z.enum(findingStates).optional().describe('Only this state'),
      ...paging,
    }),
    output: pageOf(finding),
    example: { kind: 'duplicate' },
  }),
  'gc.preview': contract({
    summary: 'Show what a fix would change, or what an applied one did.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: findingId, ...choice.shape }),
    output: effect,
    positional: ['id'],
    example: { id: 'finding-1' },
  }),
  'gc.apply': contract({
    summary: 'Apply fixes. Each is checked again, and skipped with a reason if it no longer fits.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ ...selection, ...choice.shape }),
    output: decided,
    positional: ['ids'],
    example: { kind: 'duplicate' },
  }),
  'gc.keep': contract({
    summary: 'Keep things as they are, and do not ask again until they change.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject(selection),
    output: decided,
    positional: ['ids'],
    example: { ids: ['finding-1'] },
  }),
  'gc.undo': contract({
    summary: 'Take back a fix, or a decision to keep. It never overwrites a later edit.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: findingId }),
    output: finding,
    positional: ['id'],
    example: { id: 'finding-1' },
  }),
  'gc.finish': contract({
    summary: 'End the run, and record it as closed work with its log and a summary.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({}),
    output: run,
    example: {},
  }),
};
