import type { Translated } from './translated.ts';

export const en = {
  cancel: 'Cancel',
  close: 'Close',
  retry: 'Try again',
  loading: 'Loading',
  showMore: 'Show more',
  wholePath: 'Give the whole path, from the root of the disk.',
  optional: 'optional',
  now: 'just now',
  relative: '{{value, relativetime}}',
  moment: '{{at, datetime(dateStyle: medium; timeStyle: short)}}',
  number: '{{value, number}}',
  image: 'Image not loaded: {{name}}',
  link: {
    title: 'Open this link?',
    warning: 'An agent or an import may have written it. This is where it leads:',
    open: 'Open link',
  },
} as const;

export const es: Translated<typeof en> = {
  cancel: 'Cancelar',
  close: 'Cerrar',
  retry: 'Reintentar',
  loading: 'Cargando',
  showMore: 'Mostrar más',
  wholePath: 'Escribe la ruta completa, desde la raíz del disco.',
  optional: 'opcional',
  now: 'ahora mismo',
  relative: '{{value, relativetime}}',
  moment: '{{at, datetime(dateStyle: medium; timeStyle: short)}}',
  number: '{{value, number}}',
  image: 'Imagen sin cargar: {{name}}',
  link: {
    title: '¿Abrir este enlace?',
    warning: 'Puede haberlo escrito un agente o venir de una importación. Lleva aquí:',
    open: 'Abrir enlace',
  },
};
