import type { autopilot } from '#shared/messages/autopilot.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof autopilot> = {
  notApproved: { text: 'No has aprobado el plan {{work}}.', advice: 'Léelo y apruébalo.' },
  unapproved: {
    text: 'Estas son nuevas o han cambiado desde que aprobaste el plan: {{parts}}.',
    advice: 'Léelas y vuelve a aprobarlo.',
  },
  alreadyRunning: '{{id}} ya está ejecutando {{work}}.',
  outOfTime: 'Alcanzó su límite de {{minutes}} minutos.',
  outOfTokens: 'Alcanzó su límite de {{tokens}} tokens.',
  outOfMoney: 'Alcanzó su límite de {{usd}} dólares.',
  unpriced:
    'El modelo {{model}} no tiene precio, así que no se puede respetar un límite en dólares. Ponle precio, o fija un límite en tokens.',
  waitsForYou: 'Estas te esperan: {{parts}}.',
  notReady: 'Estas no están listas, o las tiene otro agente: {{parts}}.',
  keepsFailing: 'Salió mal {{times}} veces. Di qué hacer de otro modo, o cancélalo.',
  didNotJoin: 'No pudo unirse a {{branch}}. {{cause}}',
  allJoined: 'Todas sus partes están hechas, y en la rama {{branch}}.',
};
