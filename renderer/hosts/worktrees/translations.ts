import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Worktrees',
  empty: 'No worktrees',
  emptyText: 'Each agent that you start gets one. It goes when its work has landed.',
  size: '{{size, number(maximumFractionDigits: 2)}} MB',
  gone: 'Its folder is gone',
  inUse: 'In use',
  discard: 'Discard',
  discardLabel: 'Discard the worktree of {{id}}',
  question: 'Discard the worktree of {{id}}?',
  loss: 'Its folder and the branch {{branch}} are removed, after a snapshot of both. Files that git ignores are lost.',
} as const;

export const es: Translated<typeof en> = {
  title: 'Árboles de trabajo',
  empty: 'No hay árboles de trabajo',
  emptyText: 'Cada agente que lanzas recibe uno. Desaparece cuando su trabajo se integra.',
  size: '{{size, number(maximumFractionDigits: 2)}} MB',
  gone: 'Su carpeta ya no existe',
  inUse: 'En uso',
  discard: 'Descartar',
  discardLabel: 'Descartar el árbol de trabajo de {{id}}',
  question: '¿Descartar el árbol de trabajo de {{id}}?',
  loss: 'Se eliminan su carpeta y la rama {{branch}}, tras una instantánea de ambas. Los archivos que git ignora se pierden.',
};
