import { say } from '#shared/messages/say.ts';
import type { Said } from '#shared/wording.ts';
import type { Warn } from '../warnings.ts';
import { plainWords } from './values.ts';

export type Standing = 'open' | 'waiting' | 'done' | 'cancelled';

const wordsFor: Record<Standing, string> = {
  open: 'to do,todo,open,new,backlog,ready,in progress,doing,review,in review,blocked,deferred,por hacer,pendiente,en curso,en progreso',
  waiting: 'on hold,waiting,paused,draft,icebox,en espera,bloqueado,bloqueada',
  done: 'done,closed,complete,completed,finished,resolved,hecho,hecha,terminado,terminada,completado,completada',
  cancelled:
    'cancelled,canceled,wont do,wont fix,wontfix,not planned,rejected,abandoned,dropped,obsolete,duplicate,cancelado,cancelada,descartado,descartada',
};
const known = new Map(
  Object.entries(wordsFor).flatMap(([standing, words]) =>
    words.split(',').map((word) => [word, standing as Standing] as const),
  ),
);
const takenAs: Record<Standing, Said> = {
  open: say('imports.openWork'),
  waiting: say('imports.heldWork'),
  done: 'done',
  cancelled: 'cancelled',
};
const longestNamed = 40;

/** A board names its own columns. One that is not known by its name is judged by its place, with a warning. */
export function statusReader(columns: string[], warn: Warn): (status: string) => Standing {
  const names = columns.map(plainWords);
  const doneColumn = names.findIndex((name) => known.get(name) === 'done');
  const lastColumn = names.findLastIndex((name) => !known.has(name) || known.get(name) === 'open');

  function guess(column: number): Standing {
    if (column === -1) return 'open';
    if (doneColumn !== -1) return column > doneColumn ? 'waiting' : 'open';
    return column === lastColumn ? 'done' : 'open';
  }

  return (status) => {
    const name = plainWords(status);
    const column = names.indexOf(name);
    const standing = known.get(name) ?? (name === '' || column === 0 ? 'open' : undefined);
    if (standing !== undefined) return standing;
    const shown = JSON.stringify(status.slice(0, longestNamed).toWellFormed());
    warn(say('imports.guessedStatus', { shown, takenAs: takenAs[guess(column)] }));
    return guess(column);
  };
}

/** How a task in the folder of completed ones ended. */
export function endOf(status: string): Standing {
  return known.get(plainWords(status)) === 'cancelled' ? 'cancelled' : 'done';
}
