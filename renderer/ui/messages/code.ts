import type { code } from '#shared/messages/code.ts';
import type { Spanish } from './catalogue.ts';

export const es: Spanish<typeof code> = {
  list: '{{some}}',
  andMore: '{{some}} y {{more}} más',
  tooManyFiles: {
    text: '{{top}} tiene más de {{limit}} archivos que git no ignora.',
    advice: 'Añade lo generado a .gitignore.',
  },
  tooManyBytes: {
    text: '{{top}} tiene más de {{gibibytes}} GiB de archivos que git no ignora.',
    advice: 'Añade lo generado a .gitignore.',
  },
  noLongerKept: {
    text: 'Ese contenido ya no se guarda: se podó, o este telar viene de una copia de seguridad, que no lo incluye.',
    advice: 'Lo que se confirmó sigue en git.',
  },
  notInDiff: 'El diff no tiene ningún archivo {{path}}.',
  noSuchSnapshot: 'No existe {{id}}. Puede que se haya podado.',
  notInSnapshot: {
    text: 'Ni {{id}} ni el árbol de trabajo tienen {{files}}.',
    advice:
      'Escribe cada ruta desde la carpeta del proyecto. Los archivos ignorados y los privados nunca se guardan.',
  },
  treeGone: {
    text: 'El árbol de trabajo {{top}} ya no existe.',
    advice: 'Restaura una de sus instantáneas para recuperarlo.',
  },
  baseNotCheckedOut: {
    text: '{{work}} se integró en {{branch}}, y ningún árbol de trabajo está en esa rama.',
    advice: 'Cambia a esa rama y vuelve a deshacer.',
  },
  undoneOnBase:
    'Ya se integró, así que lo deshecho queda como un cambio sin confirmar en {{top}}. Confírmalo tú.',
  treeComesBack: 'El árbol de trabajo {{top}} ya no existe, y se volvería a crear.',
  notRecorded: 'Algunos de sus cambios no se pudieron registrar. {{cause}}',
  noSnapshot: 'No se tomó ninguna instantánea. {{cause}}',
  cannotUndo: {
    text: '{{work}} no se puede deshacer limpiamente, así que no se cambió nada. {{causes, sentences}}',
    advice: 'Deshaz antes el trabajo posterior, o restaura esos archivos desde una instantánea.',
  },
  changedSince: 'Alguien ha cambiado después las mismas líneas de {{files}}.',
  sharedFile:
    '{{file}} cambió mientras corría también un comando de {{others}}, y no se puede saber de quién es el cambio.',
  inTheWay: {
    text: 'No se cambió nada, porque algo que ninguna instantánea guarda ocupa el lugar de {{files}}.',
    advice: 'Apártalo, o restaura solo las demás rutas.',
  },
  staysUnstored: 'Estos nunca se guardaron, y se quedan como están: {{files}}.',
  stillStaged:
    'Los archivos se deshicieron, pero git aún tiene preparado su contenido anterior: {{files}}. {{cause}}',
  nothingChanged: {
    text: 'Falló, y todos los archivos están como antes. {{cause}}',
    advice: 'Arréglalo y vuelve a intentarlo.',
  },
  halfDone: {
    text: 'Falló a medias, y Telar sigue intentando dejar los archivos como estaban. {{cause}}',
    advice: 'Si se quedan así, restaura {{snapshots}}.',
  },
  undone: 'Deshizo sus cambios en {{files}}.',
  undoCutShort:
    'Telar se detuvo a mitad de deshacer o restaurar, y ha dejado los archivos como estaban antes.',
  losesChanges: 'descartaría cambios sin confirmar que no hizo este trabajo, en {{files}}',
  losesCommits: 'descartaría commits que solo tiene {{name}}: {{commits}}',
  losesStash: 'descartaría el stash «{{name}}», con cambios en {{files}}',
  losesIgnored: 'borraría archivos ignorados, que ninguna instantánea puede recuperar: {{files}}',
  losesHistory: 'borraría {{path}}, y ninguna instantánea puede recuperar el historial de un repositorio',
  lossIn: '{{loss}} (en {{top}})',
  cannotTell: 'puede descartar algo, y Telar no pudo saber qué ({{cause}})',
  cannotSnapshot: 'puede descartar algo, y no se pudo tomar antes una instantánea ({{cause}})',
  holdsPrivate: '{{name}} contiene un archivo privado',
};
