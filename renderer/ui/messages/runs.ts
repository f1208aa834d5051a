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
  cutShort: 'no llegó al final',
  failed: 'falló',
  jobFailed: 'Esta tarea programada {{how}}. La retención acaba cuando vuelva a salir bien.',
  failedAgain: 'Volvió a fallar, en {{work}}. {{evidence}}',
  failedOnHold: 'Volvió a fallar mientras {{hold}} estaba retenido. {{evidence}}',
  releasedOnFailure: 'La tarea programada falló.',
  wentSilent: 'Dejó de dar señales el {{at, moment}} y no llegó a terminar. No se sabe cómo acabó.',
  overdue: 'Se ejecutó por última vez el {{at, moment}}, en {{work}}, y tocaba antes del {{due, moment}}.',
  neverCame:
    'La tarea programada {{job}} no se ejecutó. Revisa su horario, o deja de esperarla desde la lista de tareas programadas.',
  forgotten: 'Ya no se espera esta tarea programada.',
  ownerAsked: 'Se ha pedido al propietario, en {{requests}}.',
  standsForJob: '{{work}} representa ahora a esta tarea programada.',
  notRun: 'No se ejecutó.',
  exitCode: 'Terminó con el código de salida {{exitCode}}.',
  succeeded: 'La tarea programada salió bien en {{work}}.',
  stepBegan: 'Empezó el paso «{{step}}»: {{command}}',
  couldNotStart: 'no pudo empezar.',
  endedWith: 'terminó con el código de salida {{exitCode}}.',
  stepEnded: 'El paso «{{step}}» {{ending}}{{output}}',
  noSandbox: 'El entorno aislado no está disponible, así que no se ejecutó nada: {{cause}}.',
};

export const own: ForTheWindow<typeof runs> = {
  everyNeedsWork: { text: 'A job needs a title before it can have a schedule.' },
  stepWithWork: { text: 'A job starts new work each time, so no step of it could be replayed.' },
  neverCame: {
    text: 'The job {{job}} never came. Check its schedule, or stop expecting it in the list of jobs.',
  },
};
