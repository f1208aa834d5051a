import { ownersLanguage } from '#core/identity/owner/language.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { lastLines } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { proofsOf } from '#core/queue/evidence/evidence.ts';
import { criteriaOf } from '#core/queue/work/criteria.ts';
import { shortened } from '#shared/shortened.ts';

const texts = {
  en: {
    headings: ['Brief', 'Result', 'Decisions', 'Evidence that Telar observed', 'What the agent claims'],
    outcomes: { passed: 'passed', failed: 'failed', unknown: 'outcome unknown' },
    stale: ', on earlier code',
    noProof: 'No test was seen to run.',
  },
  es: {
    headings: [
      'Encargo',
      'Resultado',
      'Decisiones',
      'Evidencia que Telar observó',
      'Lo que afirma el agente',
    ],
    outcomes: { passed: 'pasó', failed: 'falló', unknown: 'resultado desconocido' },
    stale: ', con código anterior',
    noProof: 'No se vio ejecutar ninguna prueba.',
  },
};

/** GitHub takes 65,536 characters in all. */
const sectionKept = 12_000;
const mostDecisions = 50;

const onOneLine = (text: string): string => text.replaceAll(/\s+/g, ' ').trim();

function asCode(text: string): string {
  const fence = '`'.repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return `${fence} ${text} ${fence}`;
}

/** Of a confidential work, it has the id alone. */
export function pullRequestText({ db }: ReadCall, id: string): { title: string; body: string } {
  const work = requireNode(db, id);
  const trailer = `Telar-Work: ${id}`;
  if (work.confidential) return { title: id, body: trailer };
  const card = cardOf(db, work);
  const { headings, outcomes, stale, noProof } = texts[ownersLanguage(db)];
  const criteria = criteriaOf(work, card).map(({ text, met }) => `- [${met ? 'x' : ' '}] ${onOneLine(text)}`);
  const decisions = lastLines(db, id, 'decision', mostDecisions)
    .reverse()
    .map(({ text, why }) => `- ${onOneLine(text)} (${onOneLine(why ?? '')})`);
  const proofs = proofsOf(db, id).map(
    ({ command: { command, outcome, fresh } }) =>
      `- ${asCode(shortened(onOneLine(command)))}: ${outcomes[outcome]}${fresh ? '' : stale}`,
  );
  const sections = [
    `${card.body}\n\n${criteria.join('\n')}`,
    card.result,
    decisions.join('\n'),
    proofs.join('\n') || noProof,
    card.verification,
  ]
    .map((text = '') => shortened(text.trim(), sectionKept))
    .flatMap((text, position) => (text === '' ? [] : `## ${headings[position]}\n\n${text}`));
  return { title: shortened(card.title, 250), body: [...sections, trailer].join('\n\n') };
}
