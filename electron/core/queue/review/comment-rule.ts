import { ownersLanguage } from '#core/identity/owner/language.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { addNode } from '#core/loom/cards/editing.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { literalGlob } from '#shared/literal-glob.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { shortened } from '#shared/shortened.ts';
import { requireComment } from './comments.ts';

const verification = { en: 'The owner reads the diff.', es: 'El propietario lee el diff.' };

export function makeRule(call: Call, { id, paths, title }: ValidInput<'review.rule'>): NodeRow {
  const { db } = call;
  const { work, path, text, rule: made } = requireComment(db, id);
  if (made !== null) throw new TelarError('conflict', say('review.alreadyRule', { id, rule: made }));
  const { project, confidential } = requireNode(db, work);
  const heading = title ?? shortened(text.trim().split(/\r?\n/)[0] ?? '', 120);
  const rule = addNode(call, 'rule', {
    title: heading,
    body: heading === text.trim() ? '' : text,
    verification: verification[ownersLanguage(db)],
    paths: paths ?? [literalGlob(path)],
    project: project ?? latestLease(db, work)?.project ?? null,
    confidential: confidential === 1,
  });
  db.run(query.updateTable('review_comments').set({ rule: rule.id }).where('id', '=', id));
  return rule;
}
