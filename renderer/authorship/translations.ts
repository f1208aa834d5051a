import type { Translated } from '#renderer/ui/translated.ts';

export const en = {
  title: 'Authorship',
  question: 'Is anyone reading this?',
  ratio: 'Who wrote the loom',
  human: 'Human',
  aiReviewed: 'AI, reviewed',
  aiUnreviewed: 'AI, unreviewed',
  imported: 'Imported',
  percent: '{{share, number(style: percent; maximumFractionDigits: 1)}}',
  characters_one: 'One character',
  characters_other: '{{count, number}} characters',
  loads_one: 'given to agents once',
  loads_other: 'given to agents {{count, number}} times',
  queue: 'Reading queue',
  empty: 'Nothing is unread',
  emptyText:
    'What agents write waits here until you have read it, with what other agents rely on most at the top.',
  mark: 'Mark as reviewed',
  openingIsNotReading: 'Opening a card is not reviewing it.',
  unreadLines: 'Unread in its log',
  changed: 'It has changed since you opened it.',
  showLatest: 'Show the latest',
} as const;

export const es: Translated<typeof en> = {
  title: 'Autoría',
  question: '¿Alguien lee esto?',
  ratio: 'Quién escribió el telar',
  human: 'Humano',
  aiReviewed: 'IA, revisado',
  aiUnreviewed: 'IA, sin revisar',
  imported: 'Importado',
  percent: '{{share, number(style: percent; maximumFractionDigits: 1)}}',
  characters_one: 'Un carácter',
  characters_other: '{{count, number}} caracteres',
  loads_one: 'entregado a agentes una vez',
  loads_other: 'entregado a agentes {{count, number}} veces',
  queue: 'Cola de lectura',
  empty: 'No queda nada por leer',
  emptyText:
    'Lo que escriben los agentes espera aquí hasta que lo leas, y lo que más usan otros agentes va primero.',
  mark: 'Marcar como revisado',
  openingIsNotReading: 'Abrir una ficha no es revisarla.',
  unreadLines: 'Sin leer en su registro',
  changed: 'Ha cambiado desde que la abriste.',
  showLatest: 'Ver lo último',
};
