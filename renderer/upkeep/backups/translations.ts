import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Backups',
  daily: 'A verified backup every day',
  latest: 'The last one was made {{when}}.',
  none: 'There is none yet.',
  now: 'Back up now',
  failed: 'The daily backup failed',
  looser: 'Agents would be less limited than they are now. It would:',
  locked_one: 'Your present PIN does not open the secret in this backup. Nothing has changed yet.',
  locked_other:
    'Your present PIN does not open the {{count, number}} secrets in this backup. Nothing has changed yet.',
  setAside: 'I have none of these: set the secrets aside',
  path: { file: 'File', folder: 'Folder' },
  folder: {
    title: 'Backup folder',
    text: 'One on another disk also survives the loss of this one.',
    submit: 'Change',
    done: 'Backups now go to {{path}}, and there is one there.',
  },
  restore: {
    title: 'Restore a backup',
    text: 'It replaces the whole loom and voids its approvals. Your PIN, your pauses and what was spent stay, and the present loom is kept as a file.',
    submit: 'Restore',
    done: 'Restored. The loom that was here is kept as {{path}}.',
  },
  export: {
    title: 'Export',
    text: 'The whole loom as JSON Lines that diff well in git. It holds no secret.',
    submit: 'Export',
    done_one: 'Wrote one card to {{path}}.',
    done_other: 'Wrote {{count, number}} cards to {{path}}.',
  },
  import: {
    title: 'Import an export',
    text: 'It keeps its ids, so it needs a new loom: one with no project or work yet.',
    submit: 'Import',
    done: '{{created, number}} new, {{unchanged, number}} already here.',
  },
} as const;

export const es: Translated<typeof en> = {
  title: 'Copias de seguridad',
  daily: 'Una copia verificada cada día',
  latest: 'La última se hizo {{when}}.',
  none: 'Aún no hay ninguna.',
  now: 'Copiar ahora',
  failed: 'La copia diaria falló',
  looser: 'Los agentes tendrían menos límites que ahora. Esto es lo que haría:',
  locked_one: 'Tu PIN actual no abre el secreto de esta copia. Aún no ha cambiado nada.',
  locked_other:
    'Tu PIN actual no abre los {{count, number}} secretos de esta copia. Aún no ha cambiado nada.',
  setAside: 'No tengo nada de eso: apartar los secretos',
  path: { file: 'Archivo', folder: 'Carpeta' },
  folder: {
    title: 'Carpeta de las copias',
    text: 'Una en otro disco sobrevive también a la pérdida de este.',
    submit: 'Cambiar',
    done: 'Las copias van ahora a {{path}}, y ya hay una allí.',
  },
  restore: {
    title: 'Restaurar una copia',
    text: 'Sustituye el telar entero y anula sus aprobaciones. Tu PIN, tus pausas y lo gastado se mantienen, y el telar actual se conserva como archivo.',
    submit: 'Restaurar',
    done: 'Restaurada. El telar que había se conserva como {{path}}.',
  },
  export: {
    title: 'Exportación',
    text: 'El telar entero en JSON Lines, fácil de comparar en git. No contiene secretos.',
    submit: 'Exportar',
    done_one: 'Se escribió una ficha en {{path}}.',
    done_other: 'Se escribieron {{count, number}} fichas en {{path}}.',
  },
  import: {
    title: 'Importar una exportación',
    text: 'Conserva sus ids, así que necesita un telar nuevo: uno sin proyectos ni trabajo.',
    submit: 'Importar',
    done: '{{created, number}} nuevos, {{unchanged, number}} ya estaban.',
  },
};
