import { applicableTo } from '#core/context/applicable.ts';
import type { Handlers } from '#core/dispatch/call.ts';
import { cardOf } from '#core/nodes/cards.ts';
import { requireNode, toSummary } from '#core/nodes/rows.ts';
import { toPage } from '#db/paging.ts';
import type { approvalOperations } from '#shared/operations/approvals.ts';
import { decideBatch, presentBatch, requestBatch, summariseBatch } from './batches.ts';
import { listRequests, requireRequest, waitForOwner } from './inbox.ts';
import { answerQuestion, askQuestion, presentQuestion } from './questions.ts';

export const approvalHandlers: Handlers<typeof approvalOperations> = {
  'approval.request': (call, input) => presentBatch(call, requestBatch(call, input)),
  'approval.decide': (call, input) => presentBatch(call, decideBatch(call, input)),

  'approval.wait': {
    async prepare(stage, { id, timeoutSeconds }) {
      await waitForOwner(stage, 'batches', id, timeoutSeconds);
      return (call) => presentBatch(call, requireRequest(call.db, 'batches', id));
    },
  },

  'approval.get'(call, { id }) {
    const { db } = call;
    const batch = requireRequest(db, 'batches', id);
    return {
      ...presentBatch(call, batch),
      hosts: cardOf(db, requireNode(db, batch.destination)).hosts ?? [],
      rules: applicableTo(db, requireNode(db, batch.work)).rules.map(toSummary),
    };
  },

  'approval.list'(call, input) {
    const rows = listRequests(call.db, 'batches', input);
    return toPage(
      rows,
      input.limit,
      ({ key }) => [key],
      (row) => summariseBatch(call, row),
    );
  },

  'question.ask': (call, input) => presentQuestion(call, askQuestion(call, input)),
  'question.answer': (call, input) => presentQuestion(call, answerQuestion(call, input)),

  'question.wait': {
    async prepare(stage, { id, timeoutSeconds }) {
      await waitForOwner(stage, 'questions', id, timeoutSeconds);
      return (call) => presentQuestion(call, requireRequest(call.db, 'questions', id));
    },
  },

  'question.list'(call, input) {
    const rows = listRequests(call.db, 'questions', input);
    return toPage(
      rows,
      input.limit,
      ({ key }) => [key],
      (row) => presentQuestion(call, row),
    );
  },
};
