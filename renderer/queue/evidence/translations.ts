import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Evidence',
  ran: 'Ran',
  output: 'Output',
  none: 'No test or check was seen to run.',
  claimed: 'Only claimed',
  standing: {
    passed: 'Passed',
    succeeded: 'Succeeded',
    stale: 'Passed, but stale',
    failed: 'Failed',
    failedBefore: 'Failed earlier',
    hidden: 'Outcome hidden',
    unknown: 'Outcome unknown',
  },
} as const;

export const es: Translated<typeof en> = {
  title: 'Evidencia',
  ran: 'Ejecutó',
  output: 'Salida',
  none: 'No se vio correr ninguna prueba ni comprobación.',
  claimed: 'Solo declarado',
  standing: {
    passed: 'Pasó',
    succeeded: 'Acabó bien',
    stale: 'Pasó, pero caducó',
    failed: 'Falló',
    failedBefore: 'Falló antes',
    hidden: 'Resultado oculto',
    unknown: 'Sin resultado',
  },
};
