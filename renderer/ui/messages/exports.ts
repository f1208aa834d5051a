import type { exports } from '#shared/messages/exports.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof exports> = {
  isTheLoom: 'es el propio telar',
  notImported: 'No se pudo importar {{path}}: {{cause}}. No se cambió nada.',
  lacksOwner: 'no tiene {{person}}, la ficha del propietario',
  otherCard: 'su {{id}} no es el de la exportación, y un id nunca se da dos veces',
  otherVersion: '{{id}} está aquí en otra versión, y se dejó como estaba.',
  inUse: 'está en uso, así que no admite {{absent}} de la exportación',
  notEmpty: 'Este telar no está vacío: {{fault}}.',
  misfit: 'no encaja con el resto del telar: {{cause}}',
  projectTwice: 'repite un proyecto',
  cardTwice: 'repite {{id}}',
  unknownProject: 'pone {{id}} en un proyecto que no contiene',
  importing: 'El propietario está importando un telar aquí. No se cambió nada.',
  line: ', línea {{line}},',
  isFolder: 'es una carpeta',
  isEmpty: 'está vacío',
  cutShort: 'está cortado: le falta el registro que cierra una exportación',
  longLine: 'va antes de una línea de más de {{mebibytes}} MiB',
  conflict: 'abre un conflicto de fusión',
  notAnExport: 'indica que no es una exportación de Telar',
  newerFormat: {
    text: 'Esta exportación tiene el formato {{format}}, y este Telar conoce el {{exportFormat}}.',
    advice: 'Actualiza Telar.',
  },
  wrongField: 'tiene mal «{{field}}»: {{problem}}',
  impossibleCard: 'da a {{id}} un tipo o un estado que no puede tener',
  revisionsOutOfOrder: 'no tiene las revisiones de {{id}} en orden desde la 1',
  notHeld: 'menciona {{id}}, que no contiene',
  editedRevision:
    'La revisión {{version}} de {{node}} se editó en el archivo, así que su texto cuenta como importado.',
  linkSkipped: 'Se omitió «{{from}} {{relation, term}} {{to}}». {{cause}}',
  notAnExportThere: {
    text: '{{path}} existe, y no es una exportación.',
    advice: 'Dale otro nombre a la exportación.',
  },
  badFile: '{{file}}{{line}} {{fault}}.',
};

export const own: ForTheWindow<typeof exports> = {
  notEmpty: {
    advice: {
      en: 'Nothing was changed. Import into a new loom, before adding a project.',
      es: 'No se cambió nada. Importa en un telar nuevo, antes de añadir ningún proyecto.',
    },
  },
};
