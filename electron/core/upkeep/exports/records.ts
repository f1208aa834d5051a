import { z } from 'zod';
import { card, correction, link, type Card } from '#shared/cards.ts';
import { authorKind } from '#shared/fields.ts';
import { reportFilter } from '#shared/operations/loom/reports.ts';
import { lineKinds, nodeStatuses, nodeTypes } from '#shared/vocabulary.ts';
import type { Value, Wording } from '#shared/wording.ts';
import { tablesThatAre } from './tables.ts';

// One of these a line. docs/backups.md describes them, and every later version must go on reading them.

export const exportFormat = 1;

const value: z.ZodType<Value> = z.lazy(() => z.union([z.string(), z.number(), wording, z.array(value)]));
const wording: z.ZodType<Wording> = z.object({
  key: z.string(),
  values: z.record(z.string(), value).optional(),
});

const moment = z.iso.datetime({ offset: true });
const nodeId = z.string().regex(/^[a-z]+-[1-9]\d{0,11}$/);
const written = { at: moment, author: z.string(), authorKind };

/** Limits bind what callers send. What a loom once held must come back, whatever they are by then. */
const strictCard = card.strict();
const storedCard = z.custom<Card>(
  (value) => strictCard.safeParse(value).error?.issues.every(({ code }) => code === 'custom') ?? true,
  'is not a card',
);

export const header = z.object({ telar: z.int() });

const projectId = z.string().regex(/^project-[1-9]\d{0,11}$/);

const project = z.object({
  record: z.literal('project'),
  id: projectId,
  name: z.string(),
  path: z.string(),
  remote: z.string().optional(),
  resource: nodeId,
  marks: z.array(z.string()).optional(),
  ancestors: z.array(projectId).optional(),
});

const node = z.object({
  record: z.literal('node'),
  id: nodeId,
  type: z.enum(nodeTypes),
  status: z.enum(nodeStatuses),
  project: z.string().optional(),
  externalId: z.string().optional(),
  confidential: z.boolean().optional(),
  createdAt: moment,
  updatedAt: moment,
  closedAt: moment.optional(),
  cancelled: z.boolean().optional(),
  ticked: z.array(z.string()).optional(),
  hold: z.object({ evidence: z.string(), needed: z.string(), author: z.string(), at: moment }).optional(),
  reviewed: z.object({ version: z.int().min(0), lines: z.int().min(0) }).optional(),
  imported: z.object({ format: z.string(), id: z.string(), baseline: z.looseObject({}) }).optional(),
  general: z.boolean().optional(),
  position: z.int().min(1).optional(),
  loads: z.int().min(0).optional(),
  agentEdited: z.int().min(0).optional(),
});

const span = z.tuple([z.int().min(0), authorKind, z.string(), z.int().min(0)]);

const revision = z.object({
  record: z.literal('revision'),
  node: nodeId,
  version: z.int().min(1),
  ...written,
  card: storedCard,
  attribution: z.partialRecord(card.keyof(), z.array(span)),
  correction: correction.optional(),
});

const line = z.object({
  record: z.literal('line'),
  node: nodeId,
  kind: z.enum(lineKinds),
  ...written,
  text: z.string(),
  why: z.string().optional(),
  wording: wording.optional(),
  whyWording: wording.optional(),
  uncounted: z.boolean().optional(),
  lessonFor: z.array(nodeId).optional(),
  id: z.int().min(1).optional(),
});

const report = z.object({
  record: z.literal('report'),
  name: z.string(),
  filter: reportFilter,
  author: z.string(),
  authorKind,
});

const row = z.object({
  record: z.literal('row'),
  table: z.enum(tablesThatAre('row')),
  values: z.record(z.string().regex(/^\w+$/), z.union([z.string(), z.number(), z.null()])),
});

export const exportRecord = z.discriminatedUnion('record', [
  project,
  node,
  revision,
  link.extend({ record: z.literal('link') }),
  line,
  report,
  row,
  z.object({ record: z.literal('end') }),
]);

export type ExportRecord = z.infer<typeof exportRecord>;
export type RecordOf<Kind extends ExportRecord['record']> = Extract<ExportRecord, { record: Kind }>;
