import type { Notice } from '#shared/events.ts';
import { noticeLines } from '#shared/notices.ts';
import type { OperationName } from '#shared/operations/index.ts';
import type { ProposalReceipt } from '#shared/operations/oversight/proposals.ts';
import { exitCodes, inert, print, printExactly } from './print.ts';
import { fieldsText, type Texts } from './text.ts';
import { workTexts } from './work.ts';

/** Agents call the queue all day, and the texts of all else would add a tenth to each call. */
async function textOf(operation: OperationName): Promise<Texts[OperationName]> {
  return workTexts[operation] ?? (await import('./other-texts.ts')).otherTexts[operation];
}

export async function replyText(
  operation: string,
  reply: { notices?: Notice[]; proposal?: ProposalReceipt },
): Promise<string> {
  const { notices: _notices, proposal, ...fields } = reply;
  const show = ((await textOf(operation as OperationName)) ?? fieldsText) as (reply: object) => string;
  const blank = 'items' in fields ? 'There are none.' : 'Done.';
  return [proposal?.message ?? (show(fields) || blank), ...noticeLines(reply)].join('\n');
}

const paged = new Set(['work.diff', 'work.evidence', 'work.undo', 'approval.shipment', 'snapshot.restore']);

export async function printReply(
  operation: string,
  reply: Parameters<typeof replyText>[1] & { patch?: string },
): Promise<void> {
  if (paged.has(operation) && process.stdout.isTTY)
    return (await import('./pager.ts')).page(await replyText(operation, reply));
  if (operation !== 'work.diff') return void print(await replyText(operation, reply));
  // In a pipe or a file, it must be a patch that `git apply` takes.
  printExactly(reply.patch ?? '');
  for (const line of noticeLines(reply)) console.error(inert(line));
}

/** A check answers normally even when its answer is no. A script should not have to parse that. */
export function exitCodeOfReply({ allow, ok }: { allow?: boolean; ok?: boolean }): number {
  if (allow === false) return exitCodes.refused;
  return ok === false ? exitCodes.failed : 0;
}
