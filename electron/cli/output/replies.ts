import type { Notice } from '#shared/events.ts';
import { noticeLines } from '#shared/notices.ts';
import type { OperationName } from '#shared/operations/index.ts';
import type { ProposalReceipt } from '#shared/operations/oversight/proposals.ts';
import { agentTexts } from './agents.ts';
import { approvalTexts } from './approvals.ts';
import { authorshipTexts } from './authorship.ts';
import { backupTexts } from './backups.ts';
import { cardTexts } from './cards.ts';
import { cleanUpTexts } from './clean-up.ts';
import { importTexts } from './imports.ts';
import { journalTexts } from './journal.ts';
import { organisationTexts } from './organisation.ts';
import { exitCodes } from './print.ts';
import { proposalTexts } from './proposals.ts';
import { reportTexts } from './reports.ts';
import { secretTexts } from './secrets.ts';
import { fieldsText, type Texts } from './text.ts';
import { workTexts } from './work.ts';

const texts: Texts = {
  ...workTexts,
  ...cardTexts,
  ...proposalTexts,
  ...reportTexts,
  ...approvalTexts,
  ...secretTexts,
  ...authorshipTexts,
  ...cleanUpTexts,
  ...journalTexts,
  ...organisationTexts,
  ...agentTexts,
  ...backupTexts,
  ...importTexts,
};

export function replyText(
  operation: string,
  reply: { notices?: Notice[]; proposal?: ProposalReceipt },
): string {
  const { notices: _notices, proposal, ...fields } = reply;
  const show = (texts[operation as OperationName] ?? fieldsText) as (reply: object) => string;
  const blank = 'items' in fields ? 'There are none.' : 'Done.';
  return [proposal?.message ?? (show(fields) || blank), ...noticeLines(reply)].join('\n');
}

/** A check answers normally even when its answer is no. A script should not have to parse that. */
export function exitCodeOfReply({ allow, ok }: { allow?: boolean; ok?: boolean }): number {
  if (allow === false) return exitCodes.refused;
  return ok === false ? exitCodes.failed : 0;
}
