import { workShownOf } from '#core/code/lines/blame.ts';
import { human, type Author } from '#core/code/lines/matching/author.ts';
import { aiAuthorsAmong, readAtOf } from '#core/code/lines/memory/ai-authors.ts';
import type { ProjectFile } from '#core/code/lines/project-file.ts';
import { requireOwner } from '#core/identity/owner/owner.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import type { BlamedCommit } from '#core/kernel/git/blame.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { lastLines } from '#core/loom/cards/log.ts';
import { requireNode, toSummary } from '#core/loom/cards/rows.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { LineReason } from '#shared/operations/queue/lines.ts';
import { shortened } from '#shared/shortened.ts';
import { iso } from '#shared/time.ts';
import { rulesCovering } from './rules.ts';

/** An agent reads this in the middle of its work. The card has the rest. */
const longest = { brief: 2000, remark: 500 };
const most = { decisions: 10, answers: 5 };

export function reasonFor(
  call: ReadCall,
  file: ProjectFile,
  author: Author,
  blamed: BlamedCommit | undefined,
): Omit<LineReason, 'path' | 'line' | 'text'> {
  const { db } = call;
  const rules = rulesCovering(call, file);
  const commit = blamed && {
    id: blamed.commit,
    subject: blamed.subject,
    author: blamed.author,
    at: iso(blamed.at),
  };
  const ai = aiAuthorsAmong(db, [author]).get(author);
  if (ai === undefined) return { author: author === human ? 'human' : 'unknown', commit, rules };

  const [work, readAt] = [workShownOf(call, ai), readAtOf(ai)];
  const known = { author: 'ai', read: readAt !== undefined, rules } as const;
  // Its session, its time and its commit's subject would each lead to a confidential work.
  if (ai.work !== null && work === undefined) return known;
  return {
    ...known,
    writtenAt: iso(ai.at),
    agent: { host: ai.host ?? undefined, session: ai.session ?? undefined },
    reading:
      readAt === undefined
        ? undefined
        : { by: requireOwner(db).name, at: iso(readAt), in: ai.read_at === null ? 'review' : 'authorship' },
    work: work === undefined ? undefined : storyOf(db, work),
    commit,
  };
}

function storyOf(db: Reader, id: string): LineReason['work'] {
  const node = requireNode(db, id);
  const { body, result } = cardOf(db, node);
  const cut = (text: string): string => shortened(text, longest.remark);
  const answered = query
    .selectFrom('questions')
    .select(['question', 'answer'])
    .where('work', '=', id)
    .where('answer', 'is not', null)
    .orderBy('key', 'desc');
  return {
    ...toSummary(node),
    brief: shortened(body, longest.brief),
    result: result && cut(result),
    decisions: lastLines(db, id, 'decision', most.decisions)
      .sort((a, b) => a.id - b.id)
      .map(({ text, why }) => ({ text: cut(text), why: why === null ? undefined : cut(why) })),
    answers: db
      .all(answered.limit(most.answers))
      .reverse()
      .map(({ question, answer }) => ({ question: cut(question), answer: cut(answer ?? '') })),
  };
}
