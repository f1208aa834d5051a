import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  empty: 'No proposed rule is waiting',
  emptyText:
    'Point Telar at your documents, and it proposes a rule for each statement in them. None binds an agent until you accept it.',
  unverified: 'No verification yet',
  tickAll: 'Tick all',
  ticked_one: 'One ticked',
  ticked_other: '{{count, number}} ticked',
  accept: 'Accept',
  reject: 'Reject',
  accepting_one: 'Accept this rule',
  accepting_other: 'Accept {{count, number}} rules',
  rejecting_one: 'Reject this rule',
  rejecting_other: 'Reject {{count, number}} rules',
  rejectingText: 'A rejected rule retires, and is not proposed again.',
  reach: 'All that you see here comes into force, and nothing else.',
  appliesTo: 'Applies to',
  reaches: {
    all: 'All work in {{project}}',
    paths: 'Work in {{project}} that touches {{paths}}',
    linked: 'Only work that is linked to it: {{cards}}',
  },
  everyProject: 'every project',
  hidden: 'Agents without clearance cannot read it',
  forUnverified_one: 'For the one that has none: how anyone can tell that it holds.',
  forUnverified_other: 'For the {{count, number}} that have none: how anyone can tell that they hold.',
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
  empty: 'Ninguna regla propuesta espera',
  emptyText:
    'Señala tus documentos y Telar propone una regla por cada enunciado. Ninguna obliga a un agente hasta que la aceptas.',
  unverified: 'Aún sin verificación',
  tickAll: 'Marcar todas',
  ticked_one: 'Una marcada',
  ticked_other: '{{count, number}} marcadas',
  accept: 'Aceptar',
  reject: 'Rechazar',
  accepting_one: 'Aceptar esta regla',
  accepting_other: 'Aceptar {{count, number}} reglas',
  rejecting_one: 'Rechazar esta regla',
  rejecting_other: 'Rechazar {{count, number}} reglas',
  rejectingText: 'Una regla rechazada se retira, y no se vuelve a proponer.',
  reach: 'Entra en vigor todo lo que ves aquí, y nada más.',
  appliesTo: 'Se aplica a',
  reaches: {
    all: 'Todo el trabajo de {{project}}',
    paths: 'El trabajo de {{project}} que toque {{paths}}',
    linked: 'Solo el trabajo enlazado con ella: {{cards}}',
  },
  everyProject: 'cualquier proyecto',
  hidden: 'Los agentes sin autorización no pueden leerla',
  forUnverified_one: 'Para la que no tiene: cómo puede saber cualquiera que se cumple.',
  forUnverified_other:
    'Para las {{count, number}} que no tienen: cómo puede saber cualquiera que se cumplen.',
  procedure: 'Enlazar con un procedimiento',
  always: 'Aplicar a todo trabajo',
  keys: {
    tick: 'Reglas propuestas: marcar y seguir',
    tickAll: 'Reglas propuestas: marcar todas',
    accept: 'Reglas propuestas: aceptar',
    reject: 'Reglas propuestas: rechazar',
  },
};
