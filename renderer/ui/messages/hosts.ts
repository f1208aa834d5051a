import type { hosts } from '#shared/messages/hosts.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof hosts> = {
  notASubagent: 'Ningún hook ha dicho que esta llamada venga de un subagente.',
  foreignToken: 'Ese token no lo delegó esta sesión.',
  folderGone: {
    text: '{{folder}} ya no existe.',
    advice: 'Vuelve a añadir el proyecto desde donde está ahora.',
  },
  damagedFile: { text: '{{file}} está dañado.', advice: 'Recupéralo del control de versiones o bórralo.' },
};
