import type { cleanUp } from '#shared/messages/clean-up.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof cleanUp> = {
  urgent: '{{node}} es urgente, así que se decide por separado.',
  nothingToUndo: 'No hay nada que deshacer en {{id}} (estado: {{state, term}}).',
  delegated: '{{id}} ya es parte de {{followUp}}.',
  undoOrder:
    'Una fusión posterior se apoya en {{finding}}, así que no se cambió nada. Deshaz en este orden: {{order}}.',
  replacedSince:
    'Desde entonces {{successor}} ha sustituido a {{kept}} y tiene sus enlaces. No se cambió nada.',
  changedAfterScan: '{{id}} cambió después del análisis.',
  noLongerHolds: 'Esto ya no se cumple en {{node}}.',
  undone: 'Se deshizo {{id}}, sobre {{node}}.',
  noSuchFinding: 'No existe el hallazgo {{id}}.',
  beingWorkedOn: 'Un agente está trabajando en {{id}}.',
  wrongFix: '«{{fix, term}}» no sirve para {{id}}.',
  textNeeded: 'Hace falta un texto para completar el campo {{fills}} de {{id}}.',
  proposedBy: 'Lo propuso {{proposedBy}}.',
  cancelled: 'Cancelado en la limpieza. {{why}}',
  closed: 'Cerrado en la limpieza, después de todos sus hijos.',
  noRunYet: 'Aún no se ha hecho ninguna limpieza.',
  oneAtATime: 'Leer y escribir se hace ficha por ficha.',
  idsOrKind: 'Indica unos hallazgos o un tipo.',
  otherPolicy: '{{goes}} se rige por la política de un proyecto en el que no está {{stays}}.',
  otherProfiles: {
    text: '{{stays}} y {{goes}} están reservadas a perfiles distintos.',
    advice: 'Dales antes el mismo perfil.',
  },
  secretsOfProject: {
    text: 'Los secretos de {{node}} son de un solo proyecto, y esta fusión los ofrecería a otros.',
    advice: 'Mueve antes las dos fichas a un mismo proyecto.',
  },
  wouldConceal: {
    text: 'La fusión haría confidencial a {{node}} y la ocultaría a los agentes que hoy la siguen.',
    advice: 'Haz confidenciales las dos, o ninguna.',
  },
  unreadCheck: 'Un agente escribió la comprobación de {{id}}, y no la has leído.',
  mergedHere: '{{retire}} se fusionó con este. Su registro sigue allí.',
  mergedAway: 'Fusionado con {{keep}}.',
  selfMerge: '{{keep}} no se puede fusionar consigo misma.',
  otherTypes: {
    text: '{{keep}} y {{retire}} son de tipos distintos, y solo se fusionan fichas del mismo tipo.',
    advice: 'Enlázalas, o menciona una en el texto de la otra.',
  },
  alreadyReplaced: '{{successor}} ya sustituye a {{id}}.',
  onlyProposed: '{{retire}} está en vigor, y {{keep}} es solo una propuesta.',
  keptIsCancelled: '{{keep}} se canceló.',
  wouldLiftHold: '{{retire}} está retenido, y fusionarlo con otro levantaría la retención.',
  mergeTooLarge: {
    text: 'El campo {{field}} de {{keep}} y {{retire}} juntas no cabe en una ficha.',
    advice: 'Pasa el grueso de una a un archivo y remite a él.',
  },
  mergeLoop:
    'La fusión convertiría «{{source}} {{relation, term}} {{target}}» en un ciclo: {{from}} → {{to}}.',
  twoIds: 'dos ids',
  oneId: 'un id',
  wrongCount: '«{{fix, term}}» necesita {{ids}}.',
  alreadyGone: '{{node}} ya está {{status, term}}.',
  wrongWayOut: 'El trabajo se cancela y las demás fichas se retiran, y {{node}} es de tipo {{type, term}}.',
  noRun: 'No hay ninguna limpieza en marcha.',
  wouldOverwrite: '{{id}} {{what}}. Deshacer lo sobrescribiría, así que no se cambió nada.',
  reopenedUnderClosed: 'se reabrió después, y {{from}} está cerrado',
  editedAfterwards: 'se editó después: lo hizo {{name}}, en la versión {{version}}',
  restoredAfterwards: 'se recuperó después',
  reopenedAfterwards: 'se reabrió después',
  closedAfterwards: 'se cerró después, y contiene {{id}}',
  reviewedAgain: 'se volvió a revisar',
  fixUndone: 'Se deshizo el arreglo de la limpieza.',
  blockerCancelled: 'Esperaba a {{blocker}}, que se canceló en la limpieza.',
  didCancel: 'Se canceló',
  didClose: 'Se cerró',
  didPostpone: 'Se aplazó',
  didRetire: 'Se retiró',
  didFill: 'Se completó',
  didRepoint: 'Se actualizaron las menciones de',
  didUnlink: 'Se quitaron los enlaces muertos de',
  didAlways: 'Se aplicó a todo el trabajo',
  didReview: 'Se revisó',
  didDelegate: 'Se delegó',
  tally: 'Aplicados: {{applied}}. Conservados: {{kept}}. Omitidos: {{skipped}}.',
  scanned: 'Se analizó el telar para {{run}}.',
  decided: '{{deed}} ({{finding}}, {{kind, term}})',
  pair: '{{node}} y {{other}}',
  didKeep: 'Se conservó {{nodes}}',
  didSkip: 'Se omitió {{nodes}}: {{skipped}}',
  didMerge: '{{from}} se fusionó con {{into}}',
};

export const own: ForTheWindow<typeof cleanUp> = {
  changedAfterScan: {
    advice: {
      en: 'Scan again, which keeps what you have decided.',
      es: 'Vuelve a analizar: se conserva lo que ya has decidido.',
    },
  },
  noLongerHolds: {
    advice: {
      en: 'Scan again, which keeps what you have decided.',
      es: 'Vuelve a analizar: se conserva lo que ya has decidido.',
    },
  },
  textNeeded: { text: 'A text is needed to fill in the {{fills}} of {{id}}.' },
  otherPolicy: {
    advice: {
      en: 'Move one to the project of the other first.',
      es: 'Mueve antes una al proyecto de la otra.',
    },
  },
  unreadCheck: {
    advice: {
      en: 'Read it under Authorship first, or keep the other card.',
      es: 'Léela antes en Autoría, o conserva la otra ficha.',
    },
  },
  onlyProposed: { advice: { en: 'Keep the other card instead.', es: 'Conserva la otra ficha.' } },
  keptIsCancelled: { advice: { en: 'Keep the other card instead.', es: 'Conserva la otra ficha.' } },
  wouldLiftHold: { advice: { en: 'Keep the other card instead.', es: 'Conserva la otra ficha.' } },
  mergeLoop: {
    advice: {
      en: 'If they are one thing, remove that link first.',
      es: 'Si son lo mismo, quita antes ese enlace.',
    },
  },
  wouldOverwrite: {
    advice: {
      en: "If a later fix did it, undo that one first. Otherwise, restore a revision from the card's history.",
      es: 'Si lo hizo un arreglo posterior, deshaz ese primero. Si no, restaura una revisión desde el historial de la ficha.',
    },
  },
};
