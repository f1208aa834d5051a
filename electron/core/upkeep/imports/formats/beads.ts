import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { requirePath, statOf } from '#core/kernel/disk/user-file.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import {
  addItem,
  composeBody,
  emptySource,
  factList,
  keyOf,
  type Comment,
  type Edge,
  type Source,
  type SourceItem,
} from '../source.ts';
import type { Warn } from '../warnings.ts';
import { reasonToWait, resolveGates, waitsForAll, waitsForAny } from './beads-readiness.ts';
import { readChecklist } from './checklist.ts';
import { readJsonLines } from './json-lines.ts';
import {
  faultOf,
  filledText,
  looseFlag,
  looseList,
  looseText,
  plainWords,
  sourceId,
  typeLabels,
  ValueReader,
} from './values.ts';

const comment = z.object({ author: looseText, text: looseText, created_at: looseText });
const dependency = z.object({ depends_on_id: sourceId, type: looseText, metadata: z.unknown().optional() });
const issue = z.object({
  id: sourceId,
  title: filledText,
  description: looseText,
  design: looseText,
  acceptance_criteria: looseText,
  notes: looseText,
  status: looseText,
  priority: looseText,
  issue_type: looseText,
  await_type: looseText,
  pinned: looseFlag,
  ephemeral: looseFlag,
  wisp: looseFlag,
  is_template: looseFlag,
  assignee: looseText,
  external_ref: looseText,
  close_reason: looseText,
  created_at: looseText,
  updated_at: looseText,
  closed_at: looseText,
  defer_until: looseText,
  due_at: looseText,
  labels: looseList(looseText),
  comments: looseList(comment),
  comment_count: looseText,
  dependencies: looseList(dependency),
});
const otherRecord = z.object({ _type: z.string().refine((type) => type !== 'issue') });
const tombstone = z.object({ id: sourceId, status: z.string().regex(/^\s*tombstone\s*$/i) });

const edgeKinds = new Map([
  ['', 'blocked by'],
  ['blocks', 'blocked by'],
  ['conditional blocks', 'blocked by'],
  ['waits for', waitsForAll],
  ['parent child', 'part of'],
]);

const exportNames = ['issues.jsonl', 'beads.jsonl', 'backup/issues.jsonl'];
const howToExport = 'Write the backlog as UTF-8 JSON Lines, one issue a line: bd export -o issues.jsonl';

export async function readBeads(path: string, warn: Warn): Promise<Source> {
  const file = await findExport(path);
  const source = emptySource();
  const commentsCounted = new Map<string, number>();
  let firstFault: Message | undefined;

  const badLines = await readJsonLines(
    file,
    (warning) => {
      firstFault ??= warning;
      warn(warning);
    },
    (value, place) => {
      const deleted = tombstone.safeParse(value).data;
      if (deleted) {
        source.items.delete(keyOf(deleted));
        source.removed.add(keyOf(deleted));
      }
      if (deleted || otherRecord.safeParse(value).success) return void (source.skipped += 1);

      const { data, error } = issue.safeParse(value);
      if (error) return faultOf(error);
      const key = keyOf(data);
      if (source.items.has(key)) warn(say('imports.repeats', { place, id: data.id }));
      addItem(
        source,
        toItem(data, new ValueReader(say('kernel.withDetail', { what: place, detail: data.id }), warn)),
      );
      commentsCounted.set(key, Number(data.comment_count));
      return undefined;
    },
  );
  if (badLines > 0 && source.items.size + source.skipped === 0) {
    throw new TelarError(
      'invalid',
      say('imports.notBeads', { file, firstFault: firstFault ?? '' }),
      howToExport,
    );
  }
  source.skipped += badLines;
  if (basename(file) === 'issues.jsonl') await readBackupTables(dirname(file), source, warn);
  resolveGates(source);

  let missing = 0;
  for (const [key, { comments }] of source.items) {
    missing += Math.max(0, (commentsCounted.get(key) || 0) - comments.length);
  }
  if (missing > 0) {
    warn(say('imports.commentsLacking', { missing }));
  }
  return source;
}

async function findExport(path: string): Promise<string> {
  if ((await requirePath(path)).isFile()) return path;
  for (const folder of [join(path, '.beads'), path]) {
    for (const name of exportNames)
      if ((await statOf(join(folder, name)))?.isFile()) return join(folder, name);
  }
  throw new TelarError('not_found', say('imports.noBeads', { path }), howToExport);
}

/** A backup keeps labels, dependencies and comments in files of their own. */
async function readBackupTables(folder: string, source: Source, warn: Warn): Promise<void> {
  async function readTable<Row>(
    name: string,
    row: z.ZodType<Row>,
    add: (item: SourceItem, row: Row, values: ValueReader) => unknown,
  ): Promise<void> {
    const file = join(folder, name);
    if (!(await statOf(file))?.isFile()) return;
    const ownedRow = z.object({ issue_id: sourceId }).and(row);
    await readJsonLines(file, warn, (value, place) => {
      const { data, error } = ownedRow.safeParse(value);
      if (error) return faultOf(error);
      const key = keyOf({ id: data.issue_id });
      const item = source.items.get(key);
      if (item) add(item, data, new ValueReader(place, warn));
      return item || source.removed.has(key)
        ? undefined
        : say('imports.aboutMissing', { issueId: data.issue_id });
    });
  }

  await readTable('labels.jsonl', z.object({ label: looseText }), (item, { label }) =>
    item.card.labels?.push(label),
  );
  await readTable('dependencies.jsonl', dependency, (item, row) => item.edges?.push(toEdge(row)));
  await readTable('comments.jsonl', comment, (item, row, values) =>
    item.comments.push(toComment(row, values)),
  );
}

function toItem(fields: z.output<typeof issue>, values: ValueReader): SourceItem {
  const status = plainWords(fields.status);
  const { criteria, met, rest } = readChecklist(fields.acceptance_criteria);
  const isOneCriterion = criteria.length === 0 && !rest.includes('\n');
  const created = values.date('created_at', fields.created_at);
  const closing = values.date('closed_at', fields.closed_at);
  return {
    id: fields.id,
    card: {
      title: fields.title,
      body: composeBody(fields.description, {
        Design: fields.design,
        'Acceptance criteria': isOneCriterion ? '' : rest,
        Notes: fields.notes,
        Details: factList({ Assignee: fields.assignee, Reference: fields.external_ref }),
      }),
      priority: values.priority(fields.priority),
      labels: [...typeLabels(fields.issue_type), ...fields.labels],
      criteria: isOneCriterion ? [rest] : criteria,
      notBefore: values.cardDate('defer_until', fields.defer_until),
      due: values.cardDate('due_at', fields.due_at),
      result: fields.close_reason || undefined,
    },
    met,
    status: fields.status.toLowerCase(),
    closed: status === 'closed' || status === 'done',
    waiting: reasonToWait({
      type: plainWords(fields.issue_type),
      status,
      awaits: plainWords(fields.await_type),
      isPinned: fields.pinned,
      isEphemeral: fields.ephemeral || fields.wisp,
      isTemplate: fields.is_template,
    }),
    created,
    updated: values.date('updated_at', fields.updated_at) ?? closing ?? created,
    closing,
    comments: fields.comments.map((row) => toComment(row, values)),
    edges: fields.dependencies.map(toEdge),
  };
}

function toComment({ author, text, created_at }: z.output<typeof comment>, values: ValueReader): Comment {
  return { author, text, date: values.date('comments.created_at', created_at) };
}

function toEdge({ depends_on_id, type, metadata }: z.output<typeof dependency>): Edge {
  const kind = edgeKinds.get(plainWords(type)) ?? plainWords(type);
  // An export has the metadata as an object, and a backup as text.
  const isAny = kind === waitsForAll && JSON.stringify(metadata ?? '').includes('any-children');
  return { id: depends_on_id, kind: isAny ? waitsForAny : kind };
}
