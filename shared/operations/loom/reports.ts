import { z } from 'zod';
import { card } from '../../cards.ts';
import { callers, contract } from '../../contract.ts';
import { id, line, pageOf, paging, projectFilter } from '../../fields.ts';
import { say } from '../../messages/say.ts';
import { nodeColumns, periods, reportRelations } from '../../reports.ts';
import { environments, nodeStatuses, nodeTypes } from '../../vocabulary.ts';

const column = z.enum([...nodeColumns, ...card.keyof().options]);
export type ReportColumn = z.infer<typeof column>;

const name = z
  .string()
  .trim()
  .toLowerCase()
  .max(60)
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} _-]*$/u, say('validation.reportName').text)
  .describe('The name of a report');

export const reportFilter = z
  .object({
    type: z.enum(nodeTypes).describe('Only this type'),
    status: z.enum(nodeStatuses).describe('Only this status; default: any but retired and proposed'),
    words: line.describe('Only cards that hold all these words'),
    label: line.describe('Only work with this label'),
    topic: line.describe('Only rules of this topic'),
    environment: z.enum(environments).describe('Only resources of this environment'),
    closed: z.enum(periods).describe('Only work that closed in this period'),
    updated: z.enum(periods).describe('Only cards that last changed in this period'),
    related: z.enum(reportRelations).describe('Only cards that stand so to `node`'),
    node: id.describe('The card that `related` is about'),
    columns: z.array(column).min(1).max(50).describe('What to show, after the id'),
    project: projectFilter.project.unwrap(),
  })
  .partial();
export type ReportFilter = z.infer<typeof reportFilter>;

const report = z.object({
  name: z.string(),
  filter: reportFilter,
  builtIn: z.boolean(),
  author: z.string().optional(),
});
export type Report = z.infer<typeof report>;

const cell = z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]);
const row = z.object({ id: z.string() }).catchall(cell.optional());
export type ReportRow = z.infer<typeof row>;

/** A named report, a filter, or the first narrowed by the second. */
const question = { name: name.optional(), ...reportFilter.shape };

export const reportOperations = {
  'report.list': contract({
    summary: 'List the reports, built in and saved.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ ...paging }),
    output: pageOf(report),
    example: {},
  }),
  'report.run': contract({
    summary:
      'Run a report now: operators NODE, rules NODE, closed-this-month, a saved one, or only a filter.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ ...question, ...paging }),
    output: pageOf(row).extend({ columns: z.array(column) }),
    positional: ['name', 'node'],
    example: { name: 'operators', node: 'resource-1' },
  }),
  'report.export': contract({
    summary: 'Run a report and return all of it as CSV, in which no text can pass for a formula.',
    effect: 'read',
    callers: callers.agentsAndOwner,
    input: z.strictObject(question),
    output: z.object({ csv: z.string(), rows: z.int() }),
    positional: ['name', 'node'],
    example: { name: 'closed-this-month' },
  }),
  'report.save': contract({
    summary: 'Save a filter under a name. Its result is never saved.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({
      name,
      ...reportFilter.shape,
      onlyNew: z.boolean().optional().describe('Refuse a name that is in use'),
    }),
    output: report,
    positional: ['name'],
    example: { name: 'production', type: 'resource', environment: 'production', columns: ['title', 'hosts'] },
  }),
  'report.remove': contract({
    summary: 'Forget a saved report.',
    effect: 'write',
    callers: callers.agentsAndOwner,
    input: z.strictObject({ name }),
    output: report,
    positional: ['name'],
    example: { name: 'production' },
  }),
};
