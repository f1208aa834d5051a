import type { oversight } from '#shared/messages/oversight.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof oversight> = {
  paused: 'El propietario ha pausado a {{paused}}.',
  allAgents: 'todos los agentes',
  jobsNeedPauseOfAll: 'Solo la pausa de todos los agentes puede dejar que sigan las tareas programadas.',
  staleScorecard:
    'Nadie ha evaluado a {{agent}} en los últimos {{freshDays}} días, y para subir de nivel hace falta una evaluación reciente.',
  neverHeld: 'Ningún agente ha tenido {{work}}.',
  noTrustedCommand: 'No hay ningún comando de confianza {{id}} pendiente de revisión.',
  jobsPaused: 'Las tareas programadas ya están en pausa, y solo el propietario las reanuda.',
  noneYet: 'ninguno todavía',
  noSuchAgent: 'No existe el agente {{id}}. Los que hay: {{known}}.',
  foreignAction: '{{foreign}} no está en {{id}}.',
  minutesWithRejection: {
    text: 'Dar unos minutos permite cualquier comando, así que no puedes rechazar algunos a la vez.',
    advice: 'Aprueba el lote entero o no des minutos.',
  },
  unreadableCommand:
    '«{{command}}» no se entiende como comando de shell, así que nada coincidiría con su aprobación.',
  alreadyDecided: '{{id}} ya se decidió ({{status, term}}). No se cambió nada.',
  onlyOwnerLoosens: 'Solo el propietario puede permitir {{reasons}}. No se cambió nada.',
  wouldLoosen: 'No se hizo, porque supondría {{slack, clauses}}.',
  endRule: 'poner fin a {{id}}',
  narrowRule: 'restringir {{id}}',
  stopCheck: 'detener la comprobación de {{id}}',
  endProduction: 'dejar de tratar como producción un host, un nombre o un secreto',
  widenSafe: 'dejar que más comandos lleguen a producción sin aprobación',
  allProjects: 'todos los proyectos',
  loosenPolicy: 'relajar la política de {{folder}}',
  raiseBudget: 'subir el presupuesto de {{scope}}',
  resumeAll: 'reanudar a todos los agentes',
  resumeAgent: 'reanudar a {{id}}',
  promoteAgent: 'subir de nivel a {{id}}',
  changeInForce: 'cambiar {{node}}, que está en vigor',
  retireCard: 'retirar {{node}}',
  bringBack: 'recuperar {{node}}',
  takeRuleAway: 'quitar {{rule}} a {{node}}',
  changeProfile: 'cambiar el perfil de {{node}}',
  listSecret: 'añadir un secreto a {{node}}',
  weakenProduction: 'debilitar {{node}}, que es de producción',
  moveCard: 'mover {{node}} a otro proyecto',
  endConfidentiality: 'quitar la confidencialidad de {{node}}',
  newCard: 'una ficha nueva',
  more: '{{count}} más',
  staleProposal: '{{id}} se ha quedado desfasada. {{cause}}',
  changedSince: 'Lo que cambiaría ya no está como cuando se propuso.',
  loosensMore: 'Ahora relajaría más de lo que mostraba.',
  personsBudget: 'el presupuesto de {{person}} para este {{period, term}}',
  worksBudget: 'el presupuesto de {{work}}',
  sessionsBudget: 'el presupuesto de la sesión {{name}}',
  asReported: ', según lo declarado',
  spentOf: '{{spent}} de {{limit}} {{measure, term}}{{reported}}',
  onlyOwnerSearches: 'Solo el propietario puede buscar solicitudes por su texto.',
};

export const own: ForTheWindow<typeof oversight> = {
  staleScorecard: {
    advice: {
      en: 'Judge some of its closed work first, under Agents.',
      es: 'Evalúa antes parte de su trabajo cerrado, en Agentes.',
    },
  },
  minutesWithRejection: {
    text: 'Approving for some minutes allows any command, so it cannot go with rejecting some.',
  },
  wouldLoosen: {
    advice: {
      en: 'Change that limit first, by itself, if that is what you want.',
      es: 'Si es lo que quieres, cambia antes ese límite por separado.',
    },
  },
  staleProposal: {
    advice: {
      en: 'Reject it, and its agent can propose again.',
      es: 'Recházala, y su agente podrá proponerla de nuevo.',
    },
  },
};
