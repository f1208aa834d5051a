import type { backups } from '#shared/messages/backups.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof backups> = {
  notRedacted: 'No se pudo tachar en {{path}}, que quizá aún lo contenga: {{cause}}.',
  thisLoom: 'este telar',
  exists: { text: '{{path}} ya existe.', advice: 'Dale otro nombre a la copia.' },
  notWritten: 'No se pudo escribir {{path}}: {{cause}}.',
  earlierKeys:
    'La bóveda actual no se abre, así que valen la clave de recuperación o las partes de cuando se hizo la copia.',
  notEarlierPin: 'Ese no era el PIN cuando se hizo esa copia. No se cambió nada.',
  notRestorable: 'No se puede restaurar {{path}}: {{cause}} No se cambió nada.',
  formerUnreadable:
    'El telar que había aquí no se puede leer, así que se desconocen sus pausas, su gasto y sus ids desde la copia.',
  stillTrusted: 'Puede que esta máquina siga confiando en la clave del telar que había aquí: {{cause}}.',
  thatBackup: 'esa copia',
  wrongPin: 'Ese no es el PIN de {{whose}}. No se cambió nada.',
  needsEarlierPin:
    'Tu PIN actual no abre los secretos de esa copia ({{secrets}}). No se cambió nada.{{causes}}',
  loomInTheWay: 'Aquí ya hay un telar, y es de {{name}}. No se cambió nada.',
  usedIds: 'los ids ya usados',
  pauses: 'las pausas',
  spending: 'lo gastado',
  confidentiality: 'qué fichas son confidenciales',
  sessions: 'las sesiones',
  pinsAndNotifications: 'la cuenta de PIN erróneos y las notificaciones pendientes',
  notKept: 'El telar que había aquí está dañado, así que Telar no pudo conservar {{subject}}.',
  settings: 'sus ajustes',
  limits: 'la pista de sus límites',
  notOpened: 'El telar nuevo está en su sitio, pero no se pudo abrir. {{loss}}',
};

export const own: ForTheWindow<typeof backups> = {
  notWritten: {
    advice: {
      en: 'Nothing was changed. Make room there, or choose another folder.',
      es: 'No se cambió nada. Libera espacio o elige otra carpeta.',
    },
  },
  needsEarlierPin: {
    advice: {
      en: 'Give the PIN of that time, the recovery key or the shares, or set those secrets aside.',
      es: 'Indica el PIN de entonces, la clave de recuperación o las partes, o deja apartados esos secretos.',
    },
  },
};
