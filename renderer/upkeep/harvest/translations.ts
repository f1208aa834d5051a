import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  empty: 'No proposed rule is waiting',
  emptyText:
    'Point Telar at your documents, and it proposes a rule for each statement in them. None binds an agent until you accept it.',
  unverified: 'No verification yet',
  tickAll: 'Tick all',
  ticked_one: 'One ticked',
  ticked_other: '{{count}} ticked',
  accept: 'Accept',
  reject: 'Reject',
  accepting_one: 'Accept this rule',
  accepting_other: 'Accept {{count}} rules',
  rejecting_one: 'Reject this rule',
  rejecting_other: 'Reject {{count}} rules',
  rejectingText: 'A rejected rule retires, and is not proposed again.',
  reach: 'A rule reaches an agent through a link, through its paths, or by applying to all work.',
  forUnverified_one: 'For the one that has none: how anyone can tell that it holds.',
  forUnverified_other: 'For the {{count}} that have none: how anyone can tell that they hold.',
  procedure: 'Link to a procedure',
  always: 'Apply to all work',
  keys: {
    tick: 'Proposed rules: tick, and go to the next',
    tickAll: 'Proposed rules: tick all or none',
    accept: 'Proposed rules: accept',
    reject: 'Proposed rules: reject',
  },
} as const;

export const es: Translated<typeof en> = {
  empty: 'Ninguna regla cosechada espera',
  emptyText:
    'Señala tus documentos y Telar propone una regla por cada enunciado. Ninguna obliga a un agente hasta que la aceptas.',
  unverified: 'Aún sin verificación',
  tickAll: 'Marcar todas',
  ticked_one: 'Una marcada',
  ticked_other: '{{count}} marcadas',
  accept: 'Aceptar',
  reject: 'Rechazar',
  accepting_one: 'Aceptar esta regla',
  accepting_other: 'Aceptar {{count}} reglas',
  rejecting_one: 'Rechazar esta regla',
  rejecting_other: 'Rechazar {{count}} reglas',
  rejectingText: 'Una regla rechazada se retira, y ninguna cosecha posterior vuelve a proponerla.',
  reach: 'Una regla llega a un agente por un enlace, por sus rutas o porque se aplica a todo trabajo.',
  forUnverified_one: 'Para la que no tiene: cómo puede saber cualquiera que se cumple.',
  forUnverified_other: 'Para las {{count}} que no tienen: cómo puede saber cualquiera que se cumplen.',
  procedure: 'Enlazar con un procedimiento',
  always: 'Aplicar a todo trabajo',
  keys: {
    tick: 'Cosechadas: marcar y seguir',
    tickAll: 'Cosechadas: marcar todas',
    accept: 'Cosechadas: aceptar',
    reject: 'Cosechadas: rechazar',
  },
};
