import { ownersLanguage } from '#core/identity/owner/language.ts';
import type { Reader } from '#db/store.ts';
import type { FindingKind } from '#shared/findings.ts';
import { spanishFindings } from '#shared/messages/findings.ts';
import { fill, type Message } from '#shared/wording.ts';

// What Telar writes on the two cards that a clean-up leaves.

const en = {
  title: (day: string): string => `Clean-up of ${day}`,
  verification: 'A last scan, which the table compares with the first.',
  columns: '| Measure | Before | After |',
  findings: (kind: FindingKind): string => `Findings: ${kind.replace('_', ' ')}`,
  liveCards: 'Live cards',
  unreviewed: 'Unreviewed characters',
  mend: 'Mend what the clean-up found',
  brief: `The owner asks for these to be mended. Find out what is true and correct each card.
Where a card should go instead, say so with \`telar gc propose\`.`,
  reason: ({ text }: Message): string => text,
  more: 'There are more, which `telar gc scan` lists.',
};

const spanishKinds: Record<FindingKind, string> = {
  duplicate: 'duplicados',
  zombie: 'trabajo estancado',
  incomplete: 'fichas incompletas',
  broken_reference: 'referencias rotas',
  unverified_rule: 'reglas sin verificar',
  unlinked_rule: 'reglas sueltas',
  stale_resource: 'recursos sin uso',
  code: 'código',
  proposal: 'propuestas',
  unreviewed: 'texto sin leer',
};

const es: typeof en = {
  title: (day) => `Limpieza del ${day}`,
  verification: 'Un último examen, que la tabla compara con el primero.',
  columns: '| Medida | Antes | Después |',
  findings: (kind) => `Hallazgos: ${spanishKinds[kind]}`,
  liveCards: 'Fichas vivas',
  unreviewed: 'Caracteres sin revisar',
  mend: 'Arreglar lo que encontró la limpieza',
  brief: `El propietario pide que se arregle lo siguiente. Averigua qué es cierto y corrige cada ficha.
Si alguna debe desaparecer, dilo con \`telar gc propose\`.`,
  reason({ wording: { key, values } }) {
    const templateOf = (each: string): string =>
      spanishFindings[each.split('.')[1] as keyof typeof spanishFindings];
    return fill(templateOf(key), values, { templateOf, show: String });
  },
  more: 'Hay más, que `telar gc scan` enumera.',
};

export type RecordTexts = typeof en;

export function recordTexts(db: Reader): RecordTexts {
  return { en, es }[ownersLanguage(db)];
}
