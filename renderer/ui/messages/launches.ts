import type { launches } from '#shared/messages/launches.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof launches> = {
  noProject:
    'Ese trabajo no pertenece a ningún proyecto, así que no hay carpeta donde empezar. Indica un proyecto.',
  alreadyLaunched: { text: 'Ya hay un agente lanzado en {{work}}.', advice: 'Escríbele, o detenlo antes.' },
  tooMany: {
    text: 'Hay {{most}} lanzamientos en marcha o en espera, que es el máximo.',
    advice: 'Detén alguno, o respóndeles.',
  },
  onlyReads: 'Se te lanzó solo para leer. Pon lo que deba cambiar en tu plan o en tu revisión.',

  notOnWindows: 'Telar no puede lanzar agentes en Windows, donde no podría asegurar el fin de sus procesos.',
  notInstalled:
    '{{host}} no está instalado: no hay ningún {{program}} en tu PATH. Instálalo, o elige otro host.',
  noRepository:
    '{{folder}} no está en ningún repositorio de git, y un lanzamiento necesita uno para su árbol de trabajo. Créalo, con un primer commit.',
  noCommit:
    '{{folder}} aún no tiene ningún commit, y un lanzamiento necesita uno del que partir. Haz el primero.',
  setUpFailed:
    'El comando de preparación {{command}} falló con el código {{exitCode}}. Sus últimas palabras: {{words}}',
  signedOut:
    '{{host}} no tiene la sesión iniciada. Iníciala y vuelve a intentarlo. Sus últimas palabras: {{words}}',
  tooOld:
    '{{host}} es demasiado antiguo para la forma en que Telar lo inicia. Actualízalo. Sus últimas palabras: {{words}}',
  silent: '{{host}} calló demasiado tiempo y se terminó. Sus últimas palabras: {{words}}',
  died: '{{host}} murió antes de terminar. Sus últimas palabras: {{words}}',
  noStream: '{{host}} imprimió algo que no es su flujo de eventos: {{words}}',
  nothing: 'ninguna',
  unfinished: 'Su agente paró sin terminar. Sus últimas palabras: {{words}}',
  gaveUp: 'Su agente soltó el trabajo: {{words}}',
  unguarded:
    '{{host}} actuó sin preguntar al guardián, así que se detuvo. Puede que un ajuste o una política de ese host desactive los hooks. Mira lo que hizo.',
  cancelled: 'Su trabajo se canceló.',
  claimLost: 'Se le quitó el trabajo.',
  stoppedByOwner: 'Lo detuviste.',

  waitsForAnswer: 'Espera tu respuesta.',
  onHold: 'Te espera: {{needed}}',
  endedWithQuestion: 'Su agente terminó su turno con esta pregunta.',
  sayWhenToGoOn: 'Levanta esta retención cuando el piloto automático deba retomarlo.',
  rateLimited:
    '{{host}} alcanzó un límite de uso, y sigue a las {{until, moment}}. Sus últimas palabras: {{words}}',

  noWorktree: 'Ningún lanzamiento ha creado un árbol de trabajo para {{work}}.',
  worktreeInUse: {
    text: 'Un agente tiene {{work}}, así que su árbol de trabajo se queda.',
    advice: 'Detén antes al agente.',
  },
  worktreeUnstored: {
    text: '{{folder}} tiene cambios que ninguna instantánea puede guardar, así que se queda: {{files}}.',
    advice: 'Apártalos, o bórralos tú.',
  },
};
