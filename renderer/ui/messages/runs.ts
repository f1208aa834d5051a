import type { runs } from '#shared/messages/runs.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof runs> = {
  noSuchJob: 'No existe la tarea programada {{id}}.',
  everyNeedsWork: 'Para decir cada cuánto toca una tarea programada hay que darle un título.',
  stepWithWork: 'Una tarea programada empieza un trabajo nuevo cada vez, así que no hay pasos que retomar.',
  overlap:
    'La sesión {{session}} estaba ejecutando otra tarea programada, {{held}}, y solo puede tener una reserva a la vez.',
  noSuchRun: 'No hay ningún comando en marcha con ese id.',
  alreadyEnded: 'El final de ese comando ya está anotado.',
  stepNeedsWork: 'Un paso se anota en un trabajo, y la sesión no tiene ninguno.',
  stepUnknown:
    'No se sabe cómo acabó el paso «{{step}}»: {{session}} lo empezó el {{startedAt, moment}}, dio señales por última vez el {{renewedAt, moment}} y no ha terminado. No se volvió a ejecutar.',
  stepWasOther: 'El paso «{{step}}» de {{work}} era otro comando: {{command}}',
};

export const own: ForTheWindow<typeof runs> = {
  everyNeedsWork: { text: 'A job needs a title before it can have a schedule.' },
  stepWithWork: { text: 'A job starts new work each time, so no step of it could be replayed.' },
};
