import type { harvest } from '#shared/messages/harvest.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof harvest> = {
  notADocument: {
    text: '{{path}} no tiene nombre de documento.',
    advice: 'Las reglas se leen de archivos .md, .mdc, .mdx, .markdown, .txt y .cursorrules.',
  },
  notProposed: '{{id}} ya no es una propuesta: está {{status, term}}. No se cambió nada.',
  notAsShown: '{{rule}} ya no es como se mostró. No se cambió nada.',
  hasAdditions: '{{rule}} tiene más de lo que decía su documento: {{additions}}. No se cambió nada.',
  andMore: ' y {{count}} más',
  unverified: 'Una regla necesita una verificación, y no la hay en {{named}}{{more}}. No se cambió nada.',
  noDocuments: 'Ahí no hay ningún documento de texto ni Markdown.',
  noStatements: 'Ninguna frase dice qué se debe o no se debe hacer.',
  badGlobs: '{{name}} tiene patrones que una regla no admite. Se dejaron fuera.',
};

export const own: ForTheWindow<typeof harvest> = {
  notAsShown: { advice: { en: 'Read it again, then decide.', es: 'Vuelve a leerla antes de decidir.' } },
  hasAdditions: {
    advice: { en: 'Open that rule, and accept it by itself.', es: 'Abre esa regla y acéptala por separado.' },
  },
  unverified: {
    advice: {
      en: 'Write one for them, or edit each rule.',
      es: 'Escribe una para todas, o edita cada regla.',
    },
  },
};
