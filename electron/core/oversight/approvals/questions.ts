import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { passOnTaint } from '#core/loom/confidentiality/visibility.ts';
import { expectHolder } from '#core/queue/claims/leases.ts';
import { ownerAnswered } from '#core/queue/claims/owner-waits.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Row } from '#db/tables.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { Question } from '#shared/operations/oversight/approvals.ts';
import { iso } from '#shared/time.ts';
import { expectPending, requireRequest } from './inbox.ts';

type QuestionRow = Row<'questions'>;

export function askQuestion(
  call: Call,
  { work, question, ground, options = [] }: ValidInput<'question.ask'>,
): QuestionRow {
  const { db, actor, now } = call;
  expectHolder(call, requireNode(db, work, 'work'));
  passOnTaint(call, work);
  const id = nextId(db, 'question');
  call.changed(id, work);
  call.emit({ type: 'waiting', kind: 'question', id, work });
  const asked = {
    id,
    work,
    question,
    ground,
    options: JSON.stringify(options),
    session: actor.name,
    created_at: now,
  };
  return db.returning(
    query
      .insertInto('questions')
      .values({ ...asked, status: 'pending' })
      .returningAll(),
  );
}

export function answerQuestion(call: Call, { id, answer }: ValidInput<'question.answer'>): QuestionRow {
  const question = requireRequest(call.db, 'questions', id);
  expectPending(question);
  call.changed(id);
  ownerAnswered(call, question, { text: `The owner answered ${id}: ${answer}` });
  return call.db.returning(
    query
      .updateTable('questions')
      .set({ status: 'answered', answer, answered_at: call.now })
      .where('id', '=', id)
      .returningAll(),
  );
}

export function presentQuestion({ db }: ReadCall, row: QuestionRow): Question {
  const { id, status, work, session, ground, question } = row;
  return {
    id,
    status,
    work,
    workTitle: requireNode(db, work).title,
    session,
    ground,
    question,
    options: JSON.parse(row.options) as string[],
    answer: row.answer ?? undefined,
    createdAt: iso(row.created_at),
    answeredAt: iso(row.answered_at),
  };
}
