import type { succession } from '#shared/messages/succession.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof succession> = {
  noBackupYet: 'Está en vigor, pero aún no abre ninguna copia. {{cause}}',
  thresholdTooHigh: {
    text: 'No pueden hacer falta {{threshold}} partes si solo se crean {{shares}}.',
    advice: 'Crea más partes, o pide menos.',
  },
  notWaiting: 'Esa clave ya no espera confirmación, y no abre nada. No se cambió nada.',
  badCheckDigits: 'sus cifras de control no cuadran',
  wrongLength: 'tiene {{count}} cifras, no {{printedDigits}}',
  mistyped: {
    text: '{{label}} tiene una errata: {{fault}}. No se cambió nada.',
    advice: 'Compárala con su hoja.',
  },
  nothingAside: 'No hay nada apartado.',
  wrongPin: 'Ese no es el PIN de ninguna bóveda apartada.',
  damagedAside: '{{name}} está dañado, y sigue apartado.',
  storedAgain: '{{name}} se ha vuelto a guardar, así que su valor anterior sigue apartado.',
  damagedLock: {
    text: 'Es de este telar, pero lo que debería abrir está dañado en la base de datos. No se cambió nada.',
    advice: 'Prueba con otra copia de seguridad.',
  },
  keyOrShare: 'La clave o la parte',
  share: 'La parte {{number}}',
  strayShare: {
    text: 'La parte {{number}} es de otro juego que la parte 1. No se cambió nada.',
    advice: 'Las partes de un mismo juego empiezan por las mismas ocho cifras.',
  },
  givenTwice: ', porque una se repite',
  tooFewShares: {
    text: 'Faltan partes: hacen falta {{threshold}}, y solo hay {{count}}{{repeated}}. No se cambió nada.',
    advice: 'Pide {{missing}} más a los demás custodios.',
  },
  foreignKey: 'Es de otro telar, o de una elección de sucesión anterior o posterior.',
  noRecovery: 'Este telar no tiene clave de recuperación ni partes.',
  opensNothing: {
    text: '{{cause}} No se cambió nada.',
    advice:
      'Una clave abre las copias que se hicieron mientras estuvo en vigor. Prueba con la hoja más reciente, o con otra copia.',
  },
  resetAtMachine: 'El PIN solo lo restablece su propietario, en la propia máquina.',
};

export const own: ForTheWindow<typeof succession> = {
  thresholdTooHigh: { text: '{{threshold}} shares cannot be needed when only {{shares}} are made.' },
  notWaiting: { advice: { en: 'Make a new one.', es: 'Crea otra.' } },
  resetAtMachine: {
    advice: {
      en: 'Open the Telar app on that machine, and reset it there.',
      es: 'Abre la aplicación Telar en esa máquina y restablécelo allí.',
    },
  },
};
