import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  state: {
    guarded: 'Guarded',
    needs_trust: 'Needs trust',
    unguarded: 'Unguarded',
    not_installed: 'Not installed',
  },
  connect: 'Connect {{title}}',
  disconnect: {
    label: 'Disconnect {{title}}',
    title: 'Disconnect {{title}}?',
    text: 'Telar takes its parts out of the files, and no longer guards this agent here.',
  },
  ranUnguarded_one: 'A session ran without the guard. Settings shows the state of each agent.',
  ranUnguarded_other: '{{count}} sessions ran without the guard. Settings shows the state of each agent.',
  seen: 'I have seen it',
} as const;

export const es: Translated<typeof en> = {
  state: {
    guarded: 'Con guardián',
    needs_trust: 'Falta confiar',
    unguarded: 'Sin guardián',
    not_installed: 'Sin instalar',
  },
  connect: 'Conectar {{title}}',
  disconnect: {
    label: 'Desconectar {{title}}',
    title: '¿Desconectar {{title}}?',
    text: 'Telar quita sus partes de los archivos y deja de vigilar aquí a este agente.',
  },
  ranUnguarded_one: 'Una sesión actuó sin guardián. En Ajustes está el estado de cada agente.',
  ranUnguarded_other: '{{count}} sesiones actuaron sin guardián. En Ajustes está el estado de cada agente.',
  seen: 'Ya lo he visto',
};
