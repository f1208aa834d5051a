import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { authorOf } from '#core/loom/authorship/author.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { isShownTo } from '#core/loom/confidentiality/visibility.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Report, ReportFilter } from '#shared/operations/loom/reports.ts';

const builtIn: Report[] = Object.entries<ReportFilter>({
  'closed-this-month': {
    type: 'work',
    closed: 'this_month',
    columns: ['title', 'closedAt', 'result', 'verification', 'cancelled'],
  },
  operators: { type: 'person', related: 'operates', columns: ['title', 'role', 'contact'] },
  rules: { type: 'rule', related: 'governs', columns: ['title', 'verification', 'topic', 'paths'] },
}).map(([name, filter]) => ({ name, filter, builtIn: true }));

function present({ name, filter, author }: Row<'reports'>): Report {
  return { name, filter: JSON.parse(filter) as ReportFilter, builtIn: false, author };
}

function findSaved(db: Reader, name: string): Row<'reports'> | undefined {
  return db.get(query.selectFrom('reports').selectAll().where('name', '=', name));
}

/** A report about a confidential node is as hidden as the node. */
function isInSight({ db, actor }: ReadCall, { filter }: Report): boolean {
  return filter.node === undefined || isShownTo(actor, requireNode(db, filter.node));
}

export function allReports(call: ReadCall): Report[] {
  const saved = call.db.all(query.selectFrom('reports').selectAll().orderBy('name')).map(present);
  return [...builtIn, ...saved.filter((report) => isInSight(call, report))];
}

export function requireReport(call: ReadCall, name: string): Report {
  const saved = findSaved(call.db, name);
  const report = saved ? present(saved) : builtIn.find((each) => each.name === name);
  if (report === undefined || !isInSight(call, report))
    throw new TelarError('not_found', say('loom.noSuchReport', { name }), 'telar report list');
  return report;
}

export function saveReport(call: Call, name: string, filter: ReportFilter): Report {
  expectMayChange(call, name);
  if (call.actor.sight === 'tainted') {
    const message = say('loom.reportFromConfidential');
    throw new TelarError('forbidden', message, 'Give the filter to `telar report run` instead.');
  }
  const author = authorOf(call.actor);
  const row = { name, filter: JSON.stringify(filter), author_kind: author.kind, author: author.name };
  call.db.run(query.replaceInto('reports').values(row));
  call.changed('reports');
  return present(row);
}

export function expectUnsaved({ db }: Call, name: string): void {
  if (findSaved(db, name)) throw new TelarError('conflict', say('loom.reportNameInUse', { name }));
}

export function removeReport(call: Call, name: string): Report {
  expectMayChange(call, name);
  const report = requireReport(call, name);
  call.db.run(query.deleteFrom('reports').where('name', '=', name));
  call.changed('reports');
  return report;
}

/** The owner must be able to trust that a report still asks what they saved. */
function expectMayChange({ db, actor }: Call, name: string): void {
  const hint = 'Save yours under another name.';
  if (builtIn.some((report) => report.name === name))
    throw new TelarError('conflict', say('loom.builtInReport', { name }), hint);
  if (actor.kind === 'agent' && findSaved(db, name)?.author_kind === 'human')
    throw new TelarError('forbidden', say('loom.ownersReport', { name }), hint);
}
