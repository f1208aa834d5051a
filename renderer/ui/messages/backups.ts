import type { backups } from '#shared/messages/backups.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof backups> = {
  notRedacted: 'No se pudo tachar en {{path}}, que quizá aún lo contenga: {{cause}}.',
};
