import type { loom } from '#shared/messages/loom.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof loom> = {
  reportNameInUse: { text: '«{{name}}» ya está guardado.', advice: 'Guarda el tuyo con otro nombre.' },
  foreignFields: 'Una ficha de tipo {{type, term}} no tiene {{foreign, field}}.',
  titleNeeded: 'Una ficha necesita un título.',
  verificationNeeded: 'Una regla sin verificación es solo un deseo.',
  noSuchRevision: '{{id}} no tiene la revisión {{version}}.',
  versionConflict: '{{node}} está en la versión {{present}}, no en la {{version}}. No se cambió nada.',
  workIsNotRetired: 'Un trabajo no se retira: se cierra o se cancela.',
  wrongType: '{{id}} es de tipo {{actual, term}}, y aquí hace falta el tipo {{type, term}}.',
  tooManyWords: {
    text: 'La búsqueda tiene más de {{searchWords}} palabras.',
    advice: 'Deja solo las menos comunes.',
  },
  closedParent: '{{from}} está cerrado, y un padre se cierra después que sus hijos.',
  noSuchLink: 'No existe el enlace «{{from}} {{relation, term}} {{to}}».',
  retired: '{{id}} está retirada.',
  alreadyReplaced: {
    text: '{{earlier}} ya sustituye a {{old}}.',
    advice: 'Sustituye a {{earlier}} en su lugar.',
  },
  selfLink: '{{source}} no se puede enlazar consigo misma.',
  invalidRelation: '«{{source}} {{relation, term}} {{target}}» no es una relación válida.',
  loop: {
    text: '«{{from}} {{relation, term}} {{to}}» cerraría un ciclo: {{named, arrows}}.',
    advice:
      'Un padre espera a sus hijos, y ellos esperan a lo que lo bloquee. Prescinde de este enlace o divide el trabajo.',
  },
  leftOut: '({{hidden}} más)',
  oneParent: '{{id}} ya es parte de {{parent}}, y una ficha solo tiene un padre.',
  reportTooLarge: {
    text: 'Este informe pasa de {{mebibytes}} MiB.',
    advice: 'Acota el filtro o quita una columna larga.',
  },
  noSuchReport: 'No existe el informe «{{name}}».',
  reportFromConfidential:
    'Un informe guardado lo ve todo el mundo, y esta sesión ha leído fichas confidenciales.',
  builtInReport: '«{{name}}» viene con Telar.',
  ownersReport: '«{{name}}» es un informe del propietario.',
  reportNeedsCard: 'Este informe trata de una ficha.',
  reportNeedsRelation: 'Indica qué relación tienen las filas con {{node}}.',
};

export const own: ForTheWindow<typeof loom> = {
  titleNeeded: { text: 'A card needs a title.' },
  verificationNeeded: {
    text: 'A rule without a verification is only a wish.',
    advice: {
      en: 'Say how anyone can tell that the rule holds.',
      es: 'Explica cómo puede saber cualquiera que se cumple.',
    },
  },
  versionConflict: {
    advice: {
      en: 'Someone changed it meanwhile. Look at it again, then repeat this.',
      es: 'Alguien la cambió entretanto. Revísala y vuelve a intentarlo.',
    },
  },
  tooManyWords: { text: 'The search has more than {{searchWords}} words.' },
  closedParent: {
    advice: { en: 'Reopen it first, or choose another parent.', es: 'Reábrelo antes, o elige otro padre.' },
  },
  retired: {
    advice: {
      en: 'Its card names its successor, if it has one.',
      es: 'Su ficha indica cuál la sucede, si hay alguna.',
    },
  },
  oneParent: {
    advice: {
      en: 'To move it, first remove its link to {{parent}}.',
      es: 'Para moverla, quita antes su enlace con {{parent}}.',
    },
  },
  builtInReport: { advice: { en: 'Save yours under another name.', es: 'Guarda el tuyo con otro nombre.' } },
  reportNeedsCard: {
    text: 'This report is about one card.',
    advice: { en: 'Choose the card.', es: 'Elige la ficha.' },
  },
  reportNeedsRelation: { text: 'Say how the rows stand to {{node}}.' },
};
