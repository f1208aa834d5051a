import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  kind: { decision: 'Decision', answer: 'Answer', lesson: 'Lesson' },
  makeRule: 'Make a rule',
  empty: 'No decisions here',
  emptyText: 'What agents decide and learn, and what you answer, is gathered in this list.',
} as const;

export const es: Translated<typeof en> = {
  kind: { decision: 'Decisión', answer: 'Respuesta', lesson: 'Lección' },
  makeRule: 'Crear regla',
  empty: 'Aquí no hay decisiones',
  emptyText: 'Lo que los agentes deciden y aprenden, y lo que tú respondes, se reúne en esta lista.',
};
