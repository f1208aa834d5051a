import type { Call } from '#core/kernel/dispatch/call.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { ruleFrom } from '#core/queue/decisions/new-rule.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { literalGlob } from '#shared/literal-glob.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { requireComment } from './comments.ts';

export function makeRule(call: Call, { id, paths, title }: ValidInput<'review.rule'>): NodeRow {
  const { db } = call;
  const { work, path, text, rule: made } = requireComment(db, id);
  if (made !== null) throw new TelarError('conflict', say('review.alreadyRule', { id, rule: made }));
  const rule = ruleFrom(call, { work, text, title, paths: paths ?? [literalGlob(path)] });
  db.run(query.updateTable('review_comments').set({ rule: rule.id }).where('id', '=', id));
  return rule;
}
