import type { landing } from '#shared/messages/landing.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof landing> = {
  unfinished: {
    text: '{{work}} no está terminado, así que no se puede integrar.',
    advice: 'Espera a que se cierre, o ciérralo tú.',
  },
  cancelled: {
    text: '{{work}} se canceló, así que no se puede integrar.',
    advice: 'Reábrelo y ciérralo si al final quieres su código.',
  },
  blockerUnlanded: {
    text: '{{work}} se apoya en {{blocker}}, que no se ha integrado.',
    advice: 'Integra antes {{blocker}}, u omítelo en Revisión.',
  },
  noRepository: {
    text: '{{folder}} no está en ningún repositorio de git, así que no hay rama en la que integrar.',
    advice: 'Sus cambios ya están en la carpeta.',
  },
  severalRepositories: {
    text: '{{work}} cambió más de un repositorio: {{trees}}.',
    advice: 'Haz tú el commit en cada uno.',
  },
  noCommit: { text: '{{folder}} aún no tiene ningún commit.', advice: 'Haz el primero y vuelve a integrar.' },
  detached: {
    text: 'La cabeza de {{folder}} está separada, así que no se integró nada.',
    advice: 'Cambia allí a una rama y vuelve a integrar.',
  },
  noSuchBranch: { text: '{{folder}} no tiene la rama {{branch}}.', advice: 'Indica una que tenga.' },
  inProgress: {
    text: 'Hay un {{command}} a medias en {{folder}}.',
    advice: 'Termínalo o cancélalo, y vuelve a integrar.',
  },
  treeGone: {
    text: 'El árbol de trabajo {{top}} ya no existe, y ningún commit tiene sus cambios en {{files}}.',
    advice: 'Restaura su última instantánea y vuelve a integrar.',
  },
  allDiscarded: {
    text: 'Los cambios de {{work}} ya no están en su árbol de trabajo ni en ningún commit.',
    advice: 'Restaura una de sus instantáneas para recuperarlos.',
  },
  conflict: {
    text: '{{work}} entra en conflicto con {{into}} en {{files}}. No se cambió nada.',
    advice: 'Devuélvelo para que un agente los resuelva.',
  },
  inTheWay: {
    text: 'Hay archivos sin confirmar o ignorados en {{folder}} que estorban: {{files}}. No se cambió nada.',
    advice: 'Haz commit de ellos o apártalos, y vuelve a integrar.',
  },
  gitRefused: {
    text: 'git {{verb}} falló, quizá en un hook, así que ninguna rama se ha movido.\n\n{{output}}',
    advice: 'Arréglalo, o devuelve el trabajo.',
  },
  checkFailed: {
    text: 'La comprobación {{command}} falló con el resultado de la fusión, con el código {{exitCode}}. No se cambió nada.\n\n{{output}}',
    advice: 'Devuelve el trabajo con eso.',
  },
  checkOverdue: {
    text: 'La comprobación {{command}} se detuvo a los {{minutes}} minutos. No se cambió nada.',
    advice: 'Mira si espera algo.',
  },
  moved: {
    text: '{{branch}} se movió mientras corrían las comprobaciones, que ya no dicen nada del resultado. No se cambió nada.',
    advice: 'Vuelve a integrar.',
  },
  changed: {
    text: '{{work}} volvió a cambiar mientras se integraba. No se integró nada.',
    advice: 'Lee lo nuevo y vuelve a integrar.',
  },
  notMoved: {
    text: 'Git no quiso mover la rama de {{folder}}, así que no se cambió nada.\n\n{{output}}',
    advice: 'Arréglalo y vuelve a integrar.',
  },
  cutShort: {
    text: 'Telar se detuvo a la mitad. Ninguna de tus ramas se ha movido y tus archivos están como estaban.',
    advice: 'Empieza de nuevo.',
  },
  stopped: 'Se detuvo, y ninguna de tus ramas se ha movido.',
  underWay: '{{work}} ya se está integrando o publicando.',
  notUnderWay: '{{work}} no se está integrando.',
  noRemote: {
    text: '{{folder}} no tiene ningún remoto al que enviar.',
    advice: 'Añade uno, o integra el trabajo aquí.',
  },
  noGh: {
    text: 'El programa gh de GitHub no está instalado, así que no se envió nada.',
    advice: 'Instálalo e inicia sesión, o integra el trabajo aquí.',
  },
  signedOut: {
    text: 'gh no tiene sesión iniciada, así que no se envió nada.',
    advice: 'Inicia sesión con gh auth login y vuelve a intentarlo.',
  },
  notOpened: {
    text: '{{branch}} se envió, pero gh no abrió ninguna pull request.\n\n{{output}}',
    advice: 'Arréglalo y vuelve a intentarlo.',
  },

  noChanges: '{{work}} no cambió ningún archivo, así que no hay nada que integrar.',
  alreadyThere: '{{into}} ya tiene todos los cambios de {{work}}.',
  discarded: 'Sus cambios en estos se descartaron después, y quedan fuera: {{files}}.',
  unstored: 'Estos son privados o demasiado grandes, así que Telar no hace commit de ellos: {{files}}.',
  willConflict: 'Entra en conflicto con {{into}} en {{files}}.',
  unreviewedChecks: 'Las comprobaciones de {{rules}} no se ejecutan, porque no las has revisado.',
  ownBranchStays: 'La rama del trabajo no recibió el commit de lo que tenía pendiente. {{cause}}',

  preparing: 'Preparando un árbol de trabajo',
  committing: 'Haciendo commit',
  checking: 'Ejecutando {{command}}',
  moving: 'Moviendo {{branch}}',
  pushing: 'Enviando {{branch}}',
  opening: 'Abriendo la pull request',
  landed: 'Integrado en {{branch}} como {{commit}}.',
  published: 'Se abrió la pull request {{url}}',
};
