import type { queue } from '#shared/messages/queue.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof queue> = {
  evidenceOwed: 'La verificación no nombra pruebas que el perfil debe aportar: {{names}}.',
  checksFail: '{{work}} se cierra cuando pasen sus comprobaciones: {{faults}}.',
  noChecks: 'La sesión no tiene ningún trabajo, así que no hay comprobaciones.',
  oneClaim: 'La sesión ya tiene {{work}}, y solo puede tener una reserva a la vez.',
  takeOverTerms: ' Para relevarla hacen falta el mismo árbol de trabajo y cinco minutos de silencio.',
  alreadyClaimed: '{{session}} tiene {{work}}, y llamó por última vez el {{renewedAt, moment}}.{{condition}}',
  otherProfile: '{{id}} es para el perfil {{profile}}.',
  notReady: '{{work}} no está listo. {{obstacles, sentences}}',
  holderLacksClearance:
    'Esta sesión ha leído fichas confidenciales, y {{holder}}, que tiene {{work}}, no está autorizada a leer lo que escribe.',
  collision: 'No se puede reservar {{work}} mientras {{session}} tenga {{other}}, que ocupa {{contested}}.',
  standsIn: '{{id}} {{role}}, así que se queda.',
  forProject: 'representa al proyecto {{name}}',
  byDefault: 'es lo que recibe el trabajo que no nombra otra',
  hasStatus: 'Está {{status, term}}',
  heldBy: 'Lo tiene {{session}}',
  notHolder: 'La sesión no tiene {{work}}. {{state}}.',
  generationOver: 'La generación {{generation}} de {{work}} ya pasó; la reserva va por la {{present}}.',
  claimEnded: 'La reserva de la sesión sobre {{work}} ha terminado. {{state}}.',
  allOverlap: 'Todo el trabajo listo choca con una reserva en vigor. {{collision}}',
  noneReady: 'No hay trabajo listo.',
  layerMissing: 'Falta {{missing}}, y la capa de conocimiento «{{id}}» es obligatoria.',
  unseenWords:
    '{{work}} aún no se ha cerrado, porque el propietario ha dicho algo que el agente no ha visto.',
  heldAcceptance: '{{work}} está retenido, así que solo el propietario puede aceptarlo.',
  notInReview: '{{id}} está {{status, term}}, y solo se acepta o se devuelve el trabajo en revisión.',
  notIndependent: '{{author}} trabajó en {{id}}, y esta sesión está en su árbol de delegaciones.',
  heldCancelling: '{{work}} está retenido, así que solo el propietario puede cancelarlo.',
  notClosed: '{{work}} no está cerrado, sino {{status, term}}.',
  closed: '{{id}} está cerrado.',
  openChildren: '{{id}} se cierra después que sus hijos, y estos no están cerrados: {{children}}.',
  noSuchCriterion: '{{work}} tiene {{count}} criterios, así que no hay ninguno con el número {{unknown}}.',
  unticked: '{{work}} tiene criterios sin marcar: {{criteria, clauses}}',
  reasonNeeded: 'Una decisión necesita su motivo.',
  unheld: 'Nadie tiene {{id}}: está {{status, term}}.',
  notOnHold: '{{id}} no está retenido.',
  planTooLarge: 'Entre todas, las partes tienen más de {{most}} elementos en `{{field}}`.',
  noSuchSibling:
    'La parte {{index}} va después de otra que no existe: el plan tiene {{count}}, no {{sibling}}.',
  claimedStays: '{{node}} está reservado, así que se queda en su proyecto.',
  isClosed: 'Está cerrado',
  awaitsAcceptance: 'Espera a que lo acepten',
  onHold: 'Está retenido a la espera del propietario: {{needed}}',
  blockedBy: 'Lo bloquea {{id}}',
  postponed: 'No empieza antes del {{until, moment}}',
  childOpen: 'Su hijo {{id}} no está cerrado',
  ancestorBlocked: 'Es parte de {{node}}, que está bloqueado',
  ancestorPostponed: 'Es parte de {{node}}, que no empieza antes del {{until, moment}}',
  checkStale: '{{rule}} no se ha ejecutado desde el último cambio del código',
  checkDue: '{{rule}} no se ha ejecutado',
  checkFailed: '{{rule}} falló',
};

export const own: ForTheWindow<typeof queue> = {
  evidenceOwed: {
    text: 'The verification does not name evidence that the profile owes: {{names}}.',
    advice: {
      en: 'Say in the verification how each was shown.',
      es: 'Explica en la verificación cómo se demostró cada una.',
    },
  },
  standsIn: { advice: { en: 'Edit it instead.', es: 'Edítala en vez de retirarla.' } },
  closed: {
    advice: {
      en: 'Reopen it, or create new work for what is left.',
      es: 'Reábrelo, o crea un trabajo nuevo con lo que falte.',
    },
  },
  openChildren: { advice: { en: 'Close or cancel them first.', es: 'Ciérralos o cancélalos antes.' } },
  unticked: {
    advice: {
      en: 'Tick each one that is met, then close it.',
      es: 'Marca los que se cumplan y ciérralo después.',
    },
  },
  reasonNeeded: { text: 'A decision needs its reason.' },
  claimedStays: {
    advice: {
      en: 'Take it back from its holder, then move it.',
      es: 'Recupéralo de quien lo tiene y muévelo después.',
    },
  },
};
