import type { Card, Link } from '#shared/cards.ts';
import type { NodeChange, NodeState, ProposalReceipt } from '#shared/operations/oversight/proposals.ts';
import { fieldsText, indent, lines, tableText, type Texts } from './text.ts';

type Said = Partial<Card & Omit<NodeState, 'card' | 'version'>>;

const receiptText = ({ message, comment }: ProposalReceipt): string =>
  lines(message, comment && `The owner says: ${comment}`);

const linkText = ({ from, relation, to }: Link): string => `${from} ${relation} ${to}`;

/** The whole card, because accepting counts as having read it. */
function changeText({ id, type, before, after }: NodeChange): string {
  const said = (state?: NodeState): Said =>
    state
      ? {
          ...state.card,
          status: state.status,
          project: state.project ?? 'every project',
          confidential: state.confidential || undefined,
        }
      : {};
  const [was, is] = [said(before), said(after)];
  const fields = (Object.keys({ ...was, ...is }) as (keyof Said)[]).flatMap((field) => {
    const [old, now] = [fieldsText({ [field]: was[field] }), fieldsText({ [field]: is[field] })];
    if (old === now) return indent(now);
    return [old.replaceAll(/^(?=.)/gm, '- '), now.replaceAll(/^(?=.)/gm, '+ ')];
  });
  return lines(`\n${before ? id : `A new ${type}, ${id}`}:`, ...fields);
}

export const proposalTexts: Texts = {
  'proposal.wait': receiptText,
  'proposal.accept': receiptText,
  'proposal.reject': receiptText,
  'proposal.list': (page) =>
    tableText(page, 'No such proposals.', ({ id, status, session, reasons, title }) => [
      id,
      status,
      session,
      [...new Set(reasons.map(({ code }) => code))].join(', '),
      title,
    ]),
  'proposal.get': ({ id, status, session, reasons, titles, stale, correction, changes, linked, unlinked }) =>
    lines(
      `${id}, by ${session}, is ${stale ? 'stale' : status}.`,
      ...reasons.map(({ code, node, rule }) => `${code} ${node}${rule ? `: ${rule}, ${titles[rule]}` : ''}`),
      fieldsText({ correction }),
      ...unlinked.map((link) => `- ${linkText(link)}`),
      ...linked.map((link) => `+ ${linkText(link)}`),
      ...changes.map(changeText),
    ),
};
