import { sql } from 'kysely';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { currentRevision, expectVersion } from '#core/loom/cards/cards.ts';
import { lastLineId } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { authorshipOperations } from '#shared/operations/loom/authorship.ts';
import { iso } from '#shared/time.ts';
import { breakdown } from './breakdown.ts';
import { trend } from './history.ts';
import { lastReview, recordReview, totals } from './ledger.ts';
import { authoredText } from './passages.ts';

export const authorshipHandlers: Handlers<typeof authorshipOperations> = {
  'stats.authorship': ({ db }) => totals(db),

  'authorship.trend': (call, { days }) => trend(call, days),

  'authorship.breakdown': ({ db }) => breakdown(db),

  'authorship.text': ({ db }, { id }) => authoredText(db, requireNode(db, id)),

  'review.queue'({ db }, { limit, cursor }) {
    const skipped = cursor === undefined ? 0 : readCursor(cursor, 1)[0];
    const rows = db.all(
      query
        .selectFrom('authorship')
        .innerJoin('nodes', 'nodes.id', 'authorship.node')
        .select([
          'id',
          'type',
          'title',
          'version',
          'updated_at',
          'ai_unreviewed',
          'loads',
          'reviewed_version',
        ])
        .where((eb) =>
          eb('ai_unreviewed', '>', sql.lit(0)).or('ai_edited_version', '>', eb.ref('reviewed_version')),
        )
        .where('status', '!=', 'retired')
        .orderBy('loads', 'desc')
        .orderBy('ai_unreviewed', 'desc')
        .orderBy('node', 'desc')
        .limit(limit + 1)
        .offset(skipped),
    );
    return toPage(
      rows,
      limit,
      () => [skipped + limit],
      ({ updated_at, ai_unreviewed, reviewed_version, ...node }) => ({
        ...node,
        updatedAt: iso(updated_at),
        unreviewed: ai_unreviewed,
        reviewedVersion: reviewed_version || undefined,
      }),
    );
  },

  'review.mark'(call, { id, version, line = Infinity }) {
    const { db } = call;
    const node = requireNode(db, id);
    expectVersion(node, version);
    const readUpTo = Math.max(lastReview(db, id).line, Math.min(line, lastLineId(db, id)));
    call.changed(id);
    return recordReview(db, id, currentRevision(db, node).attribution, { version, line: readUpTo });
  },
};
