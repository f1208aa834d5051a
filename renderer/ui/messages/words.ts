import i18next from 'i18next';
import type { Language } from '#shared/bridge.ts';
import { toFailure } from '#shared/errors.ts';
import { english } from '#shared/messages/say.ts';
import { fill, type Voice, type Wording } from '#shared/wording.ts';
import { catalogues } from './catalogues.ts';
import { codeNames } from './codes.ts';
import { fieldLabels, spanishTerms } from './terms.ts';

export interface Words {
  text: string;
  advice?: string;
}

interface Catalogue {
  es: Record<string, string | Words>;
  own?: Record<string, { text?: string; advice?: Record<'en' | 'es', string> }>;
}

/** The templates of a key. There are none for one that a newer Telar stored. */
export function templatesOf(key: string, language: string): Words | undefined {
  const [name = '', rest = ''] = key.split('.');
  const inEnglish = english.get(key);
  const catalogue = (catalogues as Partial<Record<string, Catalogue>>)[name];
  if (!inEnglish || !catalogue) return undefined;
  const own = catalogue.own?.[rest];
  if (language !== 'es')
    return { text: own?.text ?? inEnglish.text, advice: own?.advice?.en ?? inEnglish.advice };
  const entry = catalogue.es[rest];
  const spanish = typeof entry === 'string' ? { text: entry } : entry;
  return spanish && { text: spanish.text, advice: own?.advice?.es ?? spanish.advice };
}

/** Of `criteria.2`, that of `criteria`. */
function labelOf(path: string): string {
  const field = path.split('.').findLast((part) => !/^\d+$/.test(part)) ?? path;
  const defaultValue = fieldLabels[field]?.[i18next.language as Language] ?? path;
  return i18next.t(['title', 'body'].includes(field) ? `cards.${field}` : `cards.field.${field}`, {
    defaultValue,
  });
}

const voice: Voice = {
  templateOf: (key) => templatesOf(key, i18next.language)?.text ?? key,
  show(value, format) {
    if (typeof value === 'number') return i18next.t('ui.number', { value });
    if (format === 'moment' && Date.parse(value)) return i18next.t('ui.moment', { at: new Date(value) });
    if (format === 'field') return labelOf(value);
    return format === 'term' ? (spanishTerms.get(value) ?? value) : value;
  },
};

/** A text of the core's, in the window's language. One that has no wording is somebody's own, and stays as it is. */
export function worded(text: string, wording: Wording | undefined): string {
  const templates = wording && templatesOf(wording.key, i18next.language);
  return templates ? fill(templates.text, wording.values, voice) : text;
}

/** The core's hint is never shown: it is for agents and the command line. */
export function explain(thrown: unknown): Words {
  const { message, wording = { key: 'kernel.unexpected', values: { cause: message } } } = toFailure(thrown);
  const advice = templatesOf(wording.key, i18next.language)?.advice;
  return { text: worded(message, wording), advice: advice && fill(advice, wording.values, voice) };
}

export function nameOfCode(code: string): string {
  return (
    (codeNames as Partial<Record<string, Record<Language, string>>>)[code]?.[i18next.language as Language] ??
    code
  );
}

export function warningsOf(reply: { warnings: string[]; warningsWording?: Wording[] }): string[] {
  return reply.warnings.map((text, position) => worded(text, reply.warningsWording?.[position]));
}
