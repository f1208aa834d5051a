import { ownersLanguage, type Translated } from '#core/identity/owner/language.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';

/** What Telar writes around the text that a merge sets aside at the end of a card. */
export interface MergeTexts {
  heading: (retired: string) => string;
  notInForce: string;
  /** For the fields that are not called by their own name. */
  labels: Partial<Record<keyof Card, string>>;
}

const texts: Translated<MergeTexts> = {
  en: { heading: (retired) => `Merged from ${retired}:`, notInForce: 'not in force', labels: {} },
  es: {
    heading: (retired) => `Fusionado desde ${retired}:`,
    notInForce: 'sin vigor',
    labels: {
      title: 'título',
      result: 'resultado',
      verification: 'verificación',
      paths: 'rutas',
      safe: 'comandos seguros',
      check: 'comprobación',
      role: 'función',
      contact: 'contacto',
      topic: 'tema',
      source: 'fuente',
    },
  },
};

export function mergeTexts(db: Reader): MergeTexts {
  return texts[ownersLanguage(db)];
}
