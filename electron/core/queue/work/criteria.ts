import type { Call } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { updateNode, type NodeRow } from '#core/loom/cards/rows.ts';
import type { Card } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

export interface Criterion {
  /** Counted from 1. */
  number: number;
  text: string;
  met: boolean;
}

export function criteriaOf(work: NodeRow, card: Card): Criterion[] {
  const ticked = new Set(JSON.parse(work.ticked) as string[]);
  return (card.criteria ?? []).map((text, index) => ({ number: index + 1, text, met: ticked.has(text) }));
}

export function tick(call: Call, work: NodeRow, numbers: number[], met: boolean): NodeRow {
  const criteria = criteriaOf(work, cardOf(call.db, work));
  const unknown = numbers.find((number) => number > criteria.length);
  if (unknown !== undefined) {
    const message = say('queue.noSuchCriterion', { work: work.id, count: criteria.length, unknown });
    throw new TelarError('invalid', message, `telar node get ${work.id}`);
  }
  const ticked = criteria.filter((criterion) => (numbers.includes(criterion.number) ? met : criterion.met));
  return updateNode(call, work.id, { ticked: JSON.stringify(ticked.map(({ text }) => text)) });
}

export function expectCriteriaMet(work: NodeRow, card: Card): void {
  const unmet = criteriaOf(work, card).filter(({ met }) => !met);
  if (unmet.length === 0) return;
  const named = unmet.slice(0, 10).map(({ number, text }) => `${number}. ${text.slice(0, 200)}`);
  throw new TelarError(
    'invalid',
    say('queue.unticked', { work: work.id, criteria: named }),
    `Once they are met, close it with --met ${unmet.map(({ number }) => number).join(',')}`,
  );
}
