import type { Call } from '#core/kernel/dispatch/call.ts';
import { recordReview } from '#core/loom/authorship/ledger.ts';
import { attribute, countCharacters, writtenFields } from '#core/loom/authorship/spans.ts';
import { reinstateRevision, type Revision } from '#core/loom/cards/cards.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { findNode } from '#core/loom/cards/rows.ts';
import { insertLink } from '#core/loom/links/links.ts';
import { generalProcedure } from '#core/queue/claims/default-links.ts';
import type { Warn } from '#core/upkeep/imports/warnings.ts';
import { query } from '#db/query.ts';
import type { Link } from '#shared/cards.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { workStatuses } from '#shared/vocabulary.ts';
import { refuse } from './read.ts';
import type { RecordOf } from './records.ts';

/** One card as its records go by. Only its last revision is held. */
export class ArrivingCard {
  readonly state: RecordOf<'node'>;
  #latest: Revision | undefined;

  constructor(state: RecordOf<'node'>) {
    const { id, type, status } = state;
    if (!id.startsWith(`${type}-`) || workStatuses.some((each) => each === status) !== (type === 'work'))
      refuse(say('exports.impossibleCard', { id }));
    this.state = state;
  }

  revise(call: Call, record: RecordOf<'revision'>, warn: Warn): void {
    const { state } = this;
    if (record.node !== state.id || record.version !== (this.#latest?.version ?? 0) + 1)
      outOfOrder(record.node);
    const revision = toRevision(record, warn);
    const row = {
      key: state.position,
      id: state.id,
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
    } as const;
    reinstateRevision(call, row, revision, this.#latest);
    this.#latest = revision;
  }

  /** Once its revisions and its log are in. */
  finish({ db }: Call): void {
    const { id, hold, reviewed, imported, general, loads, agentEdited } = this.state;
    const { version, attribution } = this.#latest ?? outOfOrder(id);
    if (reviewed) {
      const lines = query.selectFrom('log').select('id').where('work', '=', id).orderBy('id');
      const lastRead = reviewed.lines > 0 ? db.get(lines.limit(1).offset(reviewed.lines - 1)) : undefined;
      recordReview(db, id, attribution, {
        version: Math.min(reviewed.version, version),
        line: lastRead?.id ?? 0,
      });
    }
    if (loads !== undefined || agentEdited !== undefined)
      db.run(
        query.updateTable('authorship').set({ loads, ai_edited_version: agentEdited }).where('node', '=', id),
      );
    if (hold) db.run(query.insertInto('holds').values({ work: id, ...hold, at: Date.parse(hold.at) }));
    if (imported) {
      const { format, id: source_id, baseline } = imported;
      db.run(
        query
          .insertInto('imported')
          .values({ node: id, format, source_id, baseline: JSON.stringify(baseline) }),
      );
    }
    if (general) generalProcedure.write(db, id);
  }
}

export function outOfOrder(id: string): never {
  return refuse(say('exports.revisionsOutOfOrder', { id }));
}

export function notHeld(id: string): never {
  return refuse(say('exports.notHeld', { id: id.slice(0, 40) }));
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
  if (!fits) warn(say('exports.editedRevision', { version, node }));
  return {
    version,
    card,
    attribution: fits ? attribution : attribute(card, { kind: 'imported', name: 'export' }, version),
    author: { kind: revision.authorKind, name: revision.author },
    at: Date.parse(revision.at),
    correction,
  };
}

export function reinstateLine(call: Call, line: RecordOf<'line'>): void {
  const { kind, text, why, uncounted, lessonFor = [] } = line;
  if (findNode(call.db, line.node) === undefined) notHeld(line.node);
  const { id } = appendLine(call, line.node, {
    id: line.id,
    kind,
    text: line.wording ? { text, wording: line.wording } : text,
    why: why && line.whyWording ? { text: why, wording: line.whyWording } : why,
    author: { kind: line.authorKind, name: line.author },
    at: Date.parse(line.at),
    boilerplate: uncounted,
  });
  for (const node of new Set(lessonFor))
    if (findNode(call.db, node)) call.db.run(query.insertInto('lessons').values({ node, line: id }));
}

export function reinstateLink(call: Call, { from, relation, to }: Link, warn: Warn): void {
  const [source, target] = [findNode(call.db, from) ?? notHeld(from), findNode(call.db, to) ?? notHeld(to)];
  try {
    insertLink(call, source, relation, target);
  } catch (error) {
    if (!(error instanceof TelarError)) throw error;
    warn(say('exports.linkSkipped', { from, relation, to, cause: causeOf(error) }));
  }
}
