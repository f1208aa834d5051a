import type { findings } from '#shared/messages/findings.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof findings> = {
  alike: '{{other}} dice casi lo mismo que {{node}}: comparten el {{amount}} % de sus palabras.',
  named: 'El propietario señaló {{other}} como duplicado de {{node}}.',
  abandoned: '{{detail}} dejó de responder mientras tenía {{node}}, y nadie lo ha retomado.',
  untouched: 'Nadie ha tocado {{node}} en {{amount}} días.',
  urgent: '{{node}} es urgente, y lleva {{amount}} días sin avanzar.',
  waiting: '{{node}} lleva {{amount}} días esperando al propietario.',
  finished: 'Todos los hijos de {{node}} llevan {{amount}} días cerrados, y él sigue abierto.',
  noBrief: '{{node}} no tiene encargo ni criterios.',
  noAccess: '{{node}} no dice cómo se accede ni cómo se usa.',
  noSteps: '{{node}} no tiene pasos.',
  noProof: '{{node}} no dice cómo saber que salió bien.',
  noRole: '{{node}} no tiene función ni contacto.',
  deadIds: '{{node}} menciona ids que no existen: {{detail}}.',
  deadFiles: '{{node}} remite a archivos que no están en su proyecto: {{detail}}.',
  replacedCards: '{{node}} menciona fichas que se sustituyeron: {{detail}}.',
  retiredLinks: '{{node}} tiene enlaces con fichas retiradas sin sucesora: {{detail}}.',
  wish: '{{node}} no tiene verificación, así que es solo un deseo.',
  reachesNobody: '{{node}} no llega a ningún agente: no rige nada, no tiene rutas ni se aplica siempre.',
  unused: '{{node}} lleva {{amount}} días sin editarse ni usarse.',
  merge: 'Fusionar {{other}} con {{node}}: {{detail}}',
  cancel: 'Cancelar {{node}}: {{detail}}',
  retire: 'Retirar {{node}}: {{detail}}',
  unreadDeletion: 'Un agente quitó o movió texto en {{node}}, y nadie lo ha leído.',
  unread: '{{node}} tiene {{amount}} caracteres escritos por agentes que nadie ha leído.',
};
