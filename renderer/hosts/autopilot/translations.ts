import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Autopilot',
  run: 'Run with the autopilot',
  runText:
    "It goes on when you close the window. Finished parts join the plan's branch, and yours moves only when you land the plan.",
  submit: 'Run',
  limit: {
    parallel: 'Agents at once',
    usd: 'Limit in dollars',
    tokens: 'Limit in tokens',
    minutes: 'Limit in minutes',
  },
  secrets: 'Open secrets',
  secretsText: 'Those that you tick stay open for this run alone. The vault must be open now.',
  atOnce: '{{parallel, number}} at once',
  spent: 'Spent',
  outOf: '{{amount}} of {{most}}',
  stopsAt: 'Stops by',
  branch: 'Branch',
  stopRun: 'Stop the autopilot',
  stop: {
    title: 'Stop the autopilot?',
    text: "Its agents are stopped, and their changes stay. So does what has joined the plan's branch.",
    yes: 'Stop',
  },
} as const;

export const es: Translated<typeof en> = {
  title: 'Piloto automático',
  run: 'Ejecutar con el piloto automático',
  runText:
    'Sigue aunque cierres la ventana. Las partes terminadas se unen a la rama del plan, y la tuya solo avanza cuando integras el plan.',
  submit: 'Ejecutar',
  limit: {
    parallel: 'Agentes a la vez',
    usd: 'Límite en dólares',
    tokens: 'Límite en tokens',
    minutes: 'Límite en minutos',
  },
  secrets: 'Secretos abiertos',
  secretsText:
    'Los que marques quedan abiertos solo para esta ejecución. La bóveda debe estar abierta ahora.',
  atOnce: '{{parallel, number}} a la vez',
  spent: 'Gastado',
  outOf: '{{amount}} de {{most}}',
  stopsAt: 'Se detiene el',
  branch: 'Rama',
  stopRun: 'Detener el piloto automático',
  stop: {
    title: '¿Detener el piloto automático?',
    text: 'Sus agentes se detienen, y sus cambios se conservan. También lo que ya se unió a la rama del plan.',
    yes: 'Detener',
  },
};
