import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Notify command',
  text: 'It runs whenever something waits for you, also with the window closed. Use it to reach your phone.',
  command: 'Shell command',
  variables:
    'It gets TELAR_MESSAGE, TELAR_KIND, TELAR_ID, TELAR_WORK and TELAR_LINK, and no text that an agent wrote.',
  edit: 'Edit',
  save: 'Save',
} as const;

export const es: Translated<typeof en> = {
  title: 'Comando de aviso',
  text: 'Se ejecuta cada vez que algo te espera, también con la ventana cerrada. Úsalo para avisarte al móvil.',
  command: 'Comando de shell',
  variables:
    'Recibe TELAR_MESSAGE, TELAR_KIND, TELAR_ID, TELAR_WORK y TELAR_LINK, y ningún texto escrito por un agente.',
  edit: 'Editar',
  save: 'Guardar',
};
