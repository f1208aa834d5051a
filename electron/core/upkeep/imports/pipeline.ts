import { isDeepStrictEqual } from 'node:util';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { createNode } from '#core/loom/cards/cards.ts';
import { requireNode, updateNode } from '#core/loom/cards/rows.ts';
import { settle } from '#core/queue/work/readiness.ts';
import type { Reader } from '#db/store.ts';
import type { ImportCounts } from '#shared/operations/upkeep/imports.ts';
import type { Aspect, ImportEntry, ImportTarget } from './entry.ts';
import type { ImportJob } from './importer.ts';
import { planEntries } from './plan.ts';
import {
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
import type { Source } from './source.ts';
import {
  cardAspect,
  cardBaseline,
  resultOf,
  commentsAspect,
  importedAuthor,
  ticksAspect,
} from './text-aspects.ts';
import type { Warn } from './warnings.ts';

// An import writes in three passes, so that work is never offered before what it waits for is in place:
// every node exists before any is linked, and every link exists before a blocker closes.
const textPass = [reopeningAspect, cardAspect, ticksAspect, commentsAspect, unlinkingAspect];
const linkPass = [linkingAspect, holdAspect];
const closingPass = [closingAspect];
const aspects = [...textPass, ...linkPass, ...closingPass];

export async function importWork(source: Source, job: ImportJob): Promise<ImportCounts> {
  const { slices, destination, warn } = job;
  const counts = { created: 0, updated: 0, unchanged: 0, skipped: source.skipped };
  if (source.items.size + source.skipped === 0) warn('The source is empty. Check that its export succeeded.');
  const due: ImportEntry[] = [];
  await slices.read(await planEntries(slices, source, destination, warn), ({ db }, entry) => {
    const { outcome, isDue } = survey(db, entry, warn);
    counts[outcome] += 1;
    if (isDue) due.push(entry);
  });
  await slices.read(source.removed, ({ db }, id) => {
    for (const { node, project } of findRecords(db, destination, { id })) {
      if (project !== destination.project || requireNode(db, node).status === 'closed') continue;
      warn(`${id} was deleted or archived at the source. ${node} was left as it is.`);
    }
  });
  if (!job.dryRun) await write(due, job);
  return counts;
}

function survey(db: Reader, entry: ImportEntry, warn: Warn): { outcome: keyof ImportCounts; isDue: boolean } {
  if (entry.record === undefined) return { outcome: 'created', isDue: true };
  const { baseline } = entry.record;
  const comparison = { db, entry, work: requireNode(db, entry.id), baseline, warn };
  const changes = aspects.flatMap((aspect) => aspect(comparison) ?? []);
  const isUpdated = baseline.unfinished || changes.some(({ apply }) => apply);
  return { outcome: isUpdated ? 'updated' : 'unchanged', isDue: isUpdated || changes.length > 0 };
}

async function write(entries: ImportEntry[], { slices, destination, warn }: ImportJob): Promise<void> {
  const included = new Set<ImportTarget>(entries);
  const passes: ((call: Call, entry: ImportEntry) => void)[] = [
    (call, entry) => {
      entry.record ??= createWork(call, entry, destination);
      entry.id = entry.record.node;
      reconcile(call, entry, textPass, warn, { unfinished: true });
    },
    (call, entry) => {
      reconcile(call, entry, linkPass, warn);
      settle(call, [entry.id]);
      // Its children are linked after it, and it must not look ready meanwhile.
      if (entry.hasChildren) updateNode(call, entry.id, { ready_at: null });
    },
    (call, entry) => {
      reconcile(call, entry, closingPass, warn, { unfinished: false });
      if (entry.hasChildren) settle(call, [entry.id]);
      if (entry.parent && !entry.item.closed && !included.has(entry.parent)) settle(call, [entry.parent.id]);
    },
  ];
  let steps = 0;
  for (const pass of passes) {
    await slices.write(
      entries,
      (call, entry) => {
        pass(call, entry);
        steps += 1;
      },
      () => slices.progress(Math.floor(steps / passes.length), entries.length),
    );
  }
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
  const { id, record } = entry;
  if (record === undefined) throw new Error(`${entry.item.id} has no card.`);
  let baseline = { ...record.baseline, ...mark };
  let work = requireNode(db, id);
  for (const aspect of pass) {
    const change = aspect({ db, entry, work, baseline, warn });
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
  const { repository, closed = false, createdAt } = item;
  const card = { ...item.card, result: closed ? resultOf(item) : undefined };
  const work = createNode(call, {
    type: 'work',
    card,
    project,
    status: closed ? 'closed' : 'pending',
    externalId: item.id,
    author: importedAuthor,
    createdAt,
    updatedAt: item.updatedAt ?? item.closedAt,
  });
  const closedAt = closed ? (item.closedAt ?? work.updated_at) : undefined;
  if (closed && closedAt !== work.closed_at) updateNode(call, work.id, { closed_at: closedAt });
  const nothingYet = { met: [], comments: [], links: [], held: false, unfinished: true };
  const baseline = { repository, createdAt, ...cardBaseline(card), ...nothingYet, closed, closedAt };
  insertRecord(call.db, format, item.id, work.id, baseline);
  return { node: work.id, project, baseline };
}
