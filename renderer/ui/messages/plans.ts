import type { plans } from '#shared/messages/plans.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof plans> = {
  isDraft: {
    text: '{{work}} es un borrador de plan, que solo su aprobación libera.',
    advice: 'Léelo y apruébalo.',
  },
  needsApproval: 'Lee el plan, edítalo y apruébalo.',
  drafted: 'Sus partes son un borrador.',
  noParts: '{{work}} no tiene partes, así que no es un plan.',
  changedSinceShown: { text: 'El plan {{work}} ha cambiado desde que lo viste.', advice: 'Vuelve a leerlo.' },
  approved: 'Aprobó el plan tal como estaba. Partes: {{count}}.',
  titleOrId: 'Indica el título de un padre nuevo o el id de uno que exista, no ambos.',
  split: 'Dividido en partes.',
  redrafted: 'El plan se volvió a redactar.',
};
