import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  jobs: 'Scheduled jobs',
  forget: 'Stop expecting {{title}}',
  status: { running: 'Running', succeeded: 'Succeeded', failed: 'Failed', missed: 'Did not run' },
} as const;

export const es: Translated<typeof en> = {
  jobs: 'Tareas programadas',
  forget: 'Dejar de esperar {{title}}',
  status: { running: 'En curso', succeeded: 'Correcta', failed: 'Falló', missed: 'No se ejecutó' },
};
