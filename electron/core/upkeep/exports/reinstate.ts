import type { Call } from '#core/kernel/dispatch/call.ts';
import { recordReview } from '#core/loom/authorship/ledger.ts';
import { attribute, countCharacters, writtenFields } from '#core/loom/authorship/spans.ts';
import { reinstateNode, type Revision } from '#core/loom/cards/cards.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { findNode } from '#core/loom/cards/rows.ts';
import { insertLink } from '#core/loom/links/links.ts';
import { generalProcedure } from '#core/queue/claims/default-links.ts';
import { settle } from '#core/queue/work/readiness.ts';
import type { Warn } from '#core/upkeep/imports/warnings.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import type { ExportedNode } from './read.ts';
import type { RecordOf } from './records.ts';

/** Writes one node whole, with its links to those that are there already. The rest arrive with their other end. */
export function reinstate(call: Call, { state, revisions, lines, links }: ExportedNode, warn: Warn): void {
  const { db } = call;
  const { id, hold, reviewed, imported } = state;
  const history = revisions.map((revision) => toRevision(revision, warn));
  const latest = history.pop() as Revision;
  reinstateNode(
    call,
    {
      id,
      type: state.type,
      status: state.status === 'open' ? 'pending' : state.status,
      project: state.project ?? null,
      external_id: state.externalId ?? null,
      confidential: state.confidential ? 1 : 0,
      created_at: Date.parse(state.createdAt),
      updated_at: Date.parse(state.updatedAt),
      closed_at: state.status === 'closed' ? Date.parse(state.closedAt ?? state.updatedAt) : null,
      cancelled: state.cancelled ? 1 : 0,
      ticked: JSON.stringify(state.ticked ?? []),
    },
    history,
    latest,
  );

  const lineIds = lines.map((line) => reinstateLine(call, line));
  if (reviewed) {
    const review = {
      version: Math.min(reviewed.version, latest.version),
      line: lineIds[reviewed.lines - 1] ?? 0,
    };
    recordReview(db, id, latest.attribution, review);
  }
  if (hold) db.run(query.insertInto('holds').values({ work: id, ...hold, at: Date.parse(hold.at) }));
  if (imported) {
    const origin = {
      format: imported.format,
      source_id: imported.id,
      baseline: JSON.stringify(imported.baseline),
    };
    db.run(query.insertInto('imported').values({ node: id, ...origin }));
  }
  if (state.general) generalProcedure.write(db, id);
  settle(call, new Set([id, ...links.flatMap((link) => reinstateLink(call, link, warn))]));
}

function toRevision(revision: RecordOf<'revision'>, warn: Warn): Revision {
  const { node, version, card, attribution, correction } = revision;
  const fields = writtenFields(card);
  const fits =
    Object.keys(attribution).length === fields.length &&
    fields.every(
      ([field, text]) =>
        attribution[field]?.reduce((sum, [length]) => sum + length, 0) === countCharacters(text),
    );
  if (!fits) warn(`Revision ${version} of ${node} was edited in the file, so its text counts as imported.`);
  return {
    version,
    card,
    attribution: fits ? attribution : attribute(card, { kind: 'imported', name: 'export' }, version),
    author: { kind: revision.authorKind, name: revision.author },
    at: Date.parse(revision.at),
    correction,
  };
}

function reinstateLine(call: Call, line: RecordOf<'line'>): number {
  const { kind, text, why, uncounted, lessonFor = [] } = line;
  const author = { kind: line.authorKind, name: line.author };
  const { id } = appendLine(call, line.node, {
    kind,
    text,
    why,
    author,
    at: Date.parse(line.at),
    boilerplate: uncounted,
  });
  for (const node of new Set(lessonFor))
    if (findNode(call.db, node)) call.db.run(query.insertInto('lessons').values({ node, line: id }));
  return id;
}

/** Returns the work whose readiness it may change. */
function reinstateLink(call: Call, { from, relation, to }: RecordOf<'link'>, warn: Warn): string[] {
  const [source, target] = [findNode(call.db, from), findNode(call.db, to)];
  if (!source || !target) return [];
  try {
    insertLink(call, source, relation, target);
  } catch (error) {
    if (!(error instanceof TelarError)) throw error;
    warn(`"${from} ${relation} ${to}" was skipped. ${error.message}`);
  }
  return relation === 'contains' || relation === 'blocked_by' ? [from, to] : [];
}
