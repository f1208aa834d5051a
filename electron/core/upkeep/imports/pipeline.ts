import { isDeepStrictEqual } from 'node:util';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { createNode } from '#core/loom/cards/cards.ts';
import { requireNode, updateNode } from '#core/loom/cards/rows.ts';
import { indexingLast } from '#core/loom/cards/search.ts';
import { settle } from '#core/queue/work/readiness.ts';
import { say } from '#shared/messages/say.ts';
import type { ImportCounts } from '#shared/operations/upkeep/imports.ts';
import { arrivingComments, writeComments, type CommentBatch } from './comments.ts';
import { recordOf, type Aspect, type ImportEntry, type ImportTarget } from './entry.ts';
import type { ImportJob } from './importer.ts';
import { planEntries } from './plan.ts';
import {
  cancellingAspect,
  closingAspect,
  holdAspect,
  linkingAspect,
  reopeningAspect,
  unlinkingAspect,
} from './queue-aspects.ts';
import {
  findRecords,
  insertRecord,
  saveBaseline,
  type Baseline,
  type Destination,
  type ImportRecord,
} from './records.ts';
import { knownAsOf, nameAspect, recencyAspect } from './source-aspects.ts';
import type { Source } from './source.ts';
import { cardAspect, cardBaseline, resultOf, importedAuthor, ticksAspect } from './text-aspects.ts';
import type { Warn } from './warnings.ts';

// An import writes in three passes, so that work is never offered before what it waits for is in place:
// every card has its comments before any is linked, and every link exists before a blocker closes.
const textPass = [nameAspect, recencyAspect, reopeningAspect, cardAspect, ticksAspect, unlinkingAspect];
const linkPass = [linkingAspect, holdAspect];
const closingPass = [closingAspect, cancellingAspect];
const aspects = [...textPass, ...linkPass, ...closingPass];

export async function importWork(source: Source, job: ImportJob): Promise<ImportCounts> {
  const { slices, destination, warn } = job;
  if (source.items.size + source.skipped === 0) warn(say('imports.emptySource'));
  const entries = await planEntries(slices, source, destination, warn);
  const comments = await arrivingComments(slices, entries, warn);
  const commented = new Set(comments.map(({ entry }) => entry));
  const outdated = source.items.size - entries.length;
  const counts = { created: 0, updated: 0, unchanged: outdated, skipped: source.skipped };
  const due: ImportEntry[] = [];
  await slices.read(entries, (call, entry) => {
    const { outcome, isDue } = survey(call, entry, commented.has(entry), warn);
    counts[outcome] += 1;
    if (isDue) due.push(entry);
  });
  await slices.read(source.removed, ({ db }, id) => {
    for (const { node, project } of findRecords(db, destination, { id })) {
      if (project !== destination.project || requireNode(db, node).status === 'closed') continue;
      warn(say('imports.deleted', { id, node }));
    }
  });
  if (!job.dryRun) await write(due, comments, job);
  return counts;
}

function survey(
  { db, actor }: ReadCall,
  entry: ImportEntry,
  hasComments: boolean,
  warn: Warn,
): { outcome: keyof ImportCounts; isDue: boolean } {
  if (entry.record === undefined) return { outcome: 'created', isDue: true };
  const { baseline } = entry.record;
  const comparison = {
    db,
    entry,
    work: requireNode(db, entry.id),
    baseline,
    isByOwner: actor.kind === 'owner',
    warn,
  };
  const changes = aspects.flatMap((aspect) => aspect(comparison) ?? []);
  const isUpdated = baseline.unfinished || hasComments || changes.some(({ apply }) => apply);
  return { outcome: isUpdated ? 'updated' : 'unchanged', isDue: isUpdated || changes.length > 0 };
}

async function write(
  entries: ImportEntry[],
  comments: CommentBatch[],
  { slices, destination, warn }: ImportJob,
): Promise<void> {
  const included = new Set<ImportTarget>(entries);
  const allSteps = 3 * entries.length + comments.length;
  let steps = 0;
  const pass = <Item>(items: Item[], visit: (call: Call, item: Item) => void): Promise<void> =>
    slices.write(
      items,
      (call, item) => {
        visit(call, item);
        steps += 1;
      },
      {
        around: indexingLast,
        committed: () => slices.progress(Math.floor((entries.length * steps) / allSteps), entries.length),
      },
    );

  await pass(entries, (call, entry) => {
    entry.record ??= createWork(call, entry, destination);
    entry.id = entry.record.node;
    reconcile(call, entry, textPass, warn, { unfinished: true });
  });
  await pass(comments, writeComments);
  await pass(entries, (call, entry) => {
    reconcile(call, entry, linkPass, warn);
    settle(call, [entry.id]);
    // Its children are linked after it, and it must not look ready meanwhile.
    if (entry.hasChildren) updateNode(call, entry.id, { ready_at: null });
  });
  await pass(entries, (call, entry) => {
    reconcile(call, entry, closingPass, warn, { unfinished: false });
    if (entry.hasChildren) settle(call, [entry.id]);
    if (entry.parent && !entry.item.closed && !included.has(entry.parent)) settle(call, [entry.parent.id]);
  });
}

/** Compares again inside the transaction, because the work may have been claimed or edited since the survey. */
function reconcile(
  call: Call,
  entry: ImportEntry,
  pass: Aspect[],
  warn: Warn,
  mark: Partial<Baseline> = {},
): void {
  const { db } = call;
  const { id } = entry;
  const record = recordOf(entry);
  let baseline = { ...record.baseline, ...mark };
  let work = requireNode(db, id);
  for (const aspect of pass) {
    const change = aspect({ db, entry, work, baseline, isByOwner: call.actor.kind === 'owner', warn });
    baseline = { ...baseline, ...change?.remember };
    if (change?.apply === undefined) continue;
    change.apply(call);
    call.changed(id);
    work = requireNode(db, id);
  }
  if (!isDeepStrictEqual(baseline, record.baseline)) saveBaseline(db, id, baseline);
  record.baseline = baseline;
}

function createWork(call: Call, { item }: ImportEntry, { format, project }: Destination): ImportRecord {
  const { repository, closed = false, created } = item;
  const card = { ...item.card, result: closed ? resultOf(item) : undefined };
  const work = createNode(call, {
    type: 'work',
    card,
    project,
    status: closed ? 'closed' : 'pending',
    externalId: item.id,
    author: importedAuthor,
    createdAt: created?.at,
    updatedAt: (item.updated ?? item.closing)?.at,
  });
  const closedAt = closed ? (item.closing?.at ?? work.updated_at) : undefined;
  if (closed && closedAt !== work.closed_at) updateNode(call, work.id, { closed_at: closedAt });
  const nothingYet = { met: [], comments: [], links: [], held: false, unfinished: true };
  const dates = { createdAt: created?.stamp, asOf: knownAsOf(item), closedAt };
  const baseline = { repository, ...dates, ...cardBaseline(card), ...nothingYet, closed };
  insertRecord(call.db, format, item.id, work.id, baseline);
  return { node: work.id, project, baseline };
}
