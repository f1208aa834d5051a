import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { listRequests, requireRequest, waitForOwner } from '#core/oversight/approvals/inbox.ts';
import { toPage } from '#db/paging.ts';
import type { proposalOperations } from '#shared/operations/oversight/proposals.ts';
import { presentProposal, receiptOf, summariseProposal } from './present.ts';
import { acceptProposal, rejectProposal } from './proposals.ts';

/** `proposable` are the handlers, ungated, of the operations that can become proposals. */
export const proposalHandlers = (proposable: Partial<Handlers>): Handlers<typeof proposalOperations> => ({
  'proposal.wait': {
    async prepare(stage, { id, timeoutSeconds }) {
      await waitForOwner(stage, 'proposals', id, timeoutSeconds);
      return ({ db, actor }) => {
        const row = requireRequest(db, 'proposals', id);
        // The owner's comment may quote what only the proposal's author is cleared to see.
        const isStranger = actor.sight === 'public' && actor.name !== row.session;
        return receiptOf(isStranger ? { ...row, comment: null } : row);
      };
    },
  },
  'proposal.list': (call, input) =>
    toPage(listRequests(call, 'proposals', input), input.limit, ({ key }) => [key], summariseProposal),
  'proposal.get': ({ db }, { id }) => presentProposal(db, requireRequest(db, 'proposals', id)),
  'proposal.accept': (call, { id, comment }) =>
    summariseProposal(acceptProposal(call, proposable, id, comment)),
  'proposal.reject': (call, { id, comment }) => summariseProposal(rejectProposal(call, id, comment)),
});
