import { dirname, join, relative } from 'pathe';
import { changesOf } from '#core/code/changes/changes.ts';
import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, toSummary } from '#core/loom/cards/rows.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { literalGlob } from '#shared/literal-glob.ts';
import { say } from '#shared/messages/say.ts';
import type { decisionOperations } from '#shared/operations/queue/decisions.ts';
import { listDecisions, requireDecision, ruleMadeOf } from './decisions.ts';
import { ruleFrom } from './new-rule.ts';

const mostPaths = 12;

export const decisionHandlers: Handlers<typeof decisionOperations> = {
  'decision.list': (call, input) =>
    listDecisions(call, { ...input, project: chosenProject(call.db, call.place, input.project) }),

  'decision.rule'(call, { id, paths, title }) {
    const { db } = call;
    const { work, kind, text, why, author, author_kind } = requireDecision(db, id);
    const made = ruleMadeOf(db, id);
    if (made !== undefined) throw new TelarError('conflict', say('review.alreadyRule', { id, rule: made }));
    const rule = ruleFrom(call, {
      work,
      title,
      // "Yes" means nothing without its question.
      ...(kind === 'answer' && why ? { text: `${why.trim()} → ${text}` } : { text, why }),
      paths: paths ?? pathsOf(db, work),
      author: author === null ? undefined : { kind: author_kind, name: author },
    });
    db.run(query.insertInto('rule_sources').values({ source: id, rule: rule.id }));
    return { rule: toSummary(rule) };
  },
};

/** The files that a work changed, or their folders when they are many. Work that changed files all over gets none. */
function pathsOf(db: Reader, work: string): string[] {
  const changed = changesOf(db, work).map(({ tree, folder, path }) => relative(folder, join(tree, path)));
  const files = [...new Set(changed)].filter((path) => !path.startsWith('../'));
  if (files.length === 0) return cardOf(db, requireNode(db, work)).paths ?? [];
  const folders = new Set(
    files.map((file) => (file.includes('/') ? `${literalGlob(dirname(file))}/**` : literalGlob(file))),
  );
  return [files.map(literalGlob), [...folders]].find(({ length }) => length <= mostPaths) ?? [];
}
