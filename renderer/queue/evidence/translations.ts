import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Evidence',
  ran: 'Ran',
  output: 'Output',
  none: 'No test or check was seen to run.',
  claimed: 'Only claimed',
  standing: {
    passed: 'Passed on this code',
    succeeded: 'Succeeded',
    stale: 'Stale: passed on older code',
    failed: 'Failed',
    failedBefore: 'Failed on older code',
    hidden: 'Unknown: the command hides it',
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
    passed: 'Pasó con este código',
    succeeded: 'Acabó bien',
    stale: 'Caducada: pasó con código anterior',
    failed: 'Falló',
    failedBefore: 'Falló con código anterior',
    hidden: 'Se ignora: el comando lo oculta',
    unknown: 'Resultado desconocido',
  },
};
