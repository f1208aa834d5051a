import type { store } from '#shared/messages/store.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof store> = {
  diskFull:
    'No se puede escribir en {{name}}, como cuando el disco está lleno: {{cause}}. Esta llamada no cambió nada, y no se ha perdido ninguna anterior.',
  damaged: '{{file}} está dañado: {{cause}}.',
  unopenable: 'No se puede abrir {{file}}: {{cause}}.',
  readOnly:
    'No se puede escribir en el telar, porque este usuario no tiene permiso de escritura en {{files}}.',
  foreign: '{{name}} es la base de datos de otro programa.',
  newer: {
    text: '{{name}} lo escribió un Telar más reciente: tiene el formato {{version}}, y este conoce el {{newestKnown}}.',
    advice: 'Se dejó como estaba. Actualiza Telar.',
  },
  notMigrated: {
    text: 'No se pudo pasar {{name}} del formato {{version}} al {{newest}}: {{cause}}.',
    advice: 'No ha cambiado nada, así que el Telar que lo escribió aún lo abre.',
  },
  foreignCursor: 'Esa posición no es de esta lista.',
};

export const own: ForTheWindow<typeof store> = {
  diskFull: {
    advice: { en: 'Make room there, then try again.', es: 'Libera espacio y vuelve a intentarlo.' },
  },
  damaged: { advice: { en: 'Restore a backup.', es: 'Restaura una copia de seguridad.' } },
  unopenable: {
    advice: {
      en: 'It was left as it is. See that its disk has room, and that no other program has it open.',
      es: 'Se dejó como estaba. Comprueba que el disco tenga espacio y que ningún otro programa lo tenga abierto.',
    },
  },
  readOnly: {
    advice: {
      en: 'Give your user permission to write to them, then try again.',
      es: 'Da a tu usuario permiso de escritura sobre ellos y vuelve a intentarlo.',
    },
  },
};
