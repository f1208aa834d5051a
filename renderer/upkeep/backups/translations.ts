import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Backups',
  daily: 'A verified backup every day',
  latest: 'The last one was made {{when}}.',
  none: 'There is none yet.',
  now: 'Back up now',
  failed: 'The daily backup failed',
  path: { file: 'File', folder: 'Folder' },
  folder: {
    title: 'Backup folder',
    text: 'One on another disk also survives the loss of this one.',
    submit: 'Change',
    done: 'Backups now go to {{path}}, and there is one there.',
  },
  restore: {
    title: 'Restore a backup',
    text: 'It replaces the whole loom and voids its approvals. The present loom is kept as a file.',
    submit: 'Restore',
    done: 'Restored. The loom that was here is kept as {{path}}.',
  },
  export: {
    title: 'Export',
    text: 'Cards, links and logs as JSON Lines that diff well in git. It holds no secret.',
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
  path: { file: 'Archivo', folder: 'Carpeta' },
  folder: {
    title: 'Carpeta de las copias',
    text: 'Una en otro disco sobrevive también a la pérdida de este.',
    submit: 'Cambiar',
    done: 'Las copias van ahora a {{path}}, y ya hay una allí.',
  },
  restore: {
    title: 'Restaurar una copia',
    text: 'Sustituye el telar entero y anula sus aprobaciones. El telar actual se conserva como archivo.',
    submit: 'Restaurar',
    done: 'Restaurada. El telar que había se conserva como {{path}}.',
  },
  export: {
    title: 'Exportación',
    text: 'Fichas, enlaces y registros en JSON Lines, fáciles de comparar en git. No contiene secretos.',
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
