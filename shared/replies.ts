import { z } from 'zod';
import type { Contract } from './contract.ts';
import { proposalReceipt } from './operations/oversight/proposals.ts';

export const notices = z
  .array(
    z.object({
      kind: z.string(),
      text: z.string(),
      work: z.string().optional(),
      author: z.string().optional(),
    }),
  )
  .optional()
  .describe('Notes and warnings that the calling agent has not been shown yet');

/** An operation's output, with what dispatch may add to it. */
export function replyOf({ output, proposable }: Contract): z.ZodObject {
  return output.extend(proposable ? { notices, proposal: proposalReceipt.optional() } : { notices });
}
