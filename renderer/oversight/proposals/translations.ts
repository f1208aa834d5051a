import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  accept: 'Accept the change',
  stale: 'The loom has changed since this was proposed. Reject it, and the agent can propose again.',
  new: 'new',
  newNode: 'a new card',
  links: 'Links',
  adds: 'Adds',
  unlinks: 'Removes',
  lostRules: 'Rules that would no longer apply',
  during: 'Proposed during',
  reason: {
    changes_rule: 'Change {{node}}, which is in force',
    retires_rule: 'Retire {{node}}',
    restores_rule: 'Bring back {{node}}',
    drops_rule: 'Take rules away from {{node}}',
    changes_profile: 'Change the profile of {{node}}',
    lists_secret: 'List a secret on {{node}}',
    weakens_production: 'Weaken {{node}}, which is production',
    moves_card: 'Move {{node}} to another project',
    discloses: 'End the confidentiality of {{node}}',
  },
} as const;

export const es: Translated<typeof en> = {
  accept: 'Aceptar el cambio',
  stale: 'El telar ha cambiado desde esta propuesta. Recházala y el agente podrá proponerla de nuevo.',
  new: 'nuevo',
  newNode: 'una ficha nueva',
  links: 'Enlaces',
  adds: 'Añade',
  unlinks: 'Quita',
  lostRules: 'Reglas que dejarían de aplicarse',
  during: 'Propuesto durante',
  reason: {
    changes_rule: 'Cambiar {{node}}, que está en vigor',
    retires_rule: 'Retirar {{node}}',
    restores_rule: 'Recuperar {{node}}',
    drops_rule: 'Quitar reglas a {{node}}',
    changes_profile: 'Cambiar el perfil de {{node}}',
    lists_secret: 'Añadir un secreto a {{node}}',
    weakens_production: 'Debilitar {{node}}, que es producción',
    moves_card: 'Mover {{node}} a otro proyecto',
    discloses: 'Quitar la confidencialidad a {{node}}',
  },
};
