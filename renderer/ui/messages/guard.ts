import type { guard } from '#shared/messages/guard.ts';
import type { ForTheWindow, Spanish } from './catalogue.ts';

export const es: Spanish<typeof guard> = {
  tokenNotOwn: 'TELAR_TOKEN solo puede valer, escrito tal cual, un token que haya delegado esta sesión.',
  identityVariable: '{{name}} le dice a Telar quién llama, y un agente no puede cambiarlo.',
  nothing: 'nada',
  outsidePaths: '{{path}} queda fuera de lo que esta sesión puede escribir: {{limit}}.',
  destructive: 'es irreversible ({{name}})',
  levelZero: 'es un cambio, y este agente está en el nivel 0',
  reachesOutside: 'sale de los hosts del trabajo, y esta sesión ha leído fichas confidenciales',
  writesItsScript: ', y ejecuta un script que este mismo comando escribe: hay que escribirlo antes',
  onProduction: 'actúa sobre producción ({{id}}, {{title}}){{also}}',
  notSafe: ', y ningún patrón seguro lo libra: {{cause}}',
  misfitCompany: 'va con `{{what}}`, que no es una consulta permitida. La consulta debe ir sola',
  misfitRunTime: '`{{what}}` solo se conoce al ejecutarse. Hay que escribirlo tal cual',
  misfitFed: '`{{what}}` recibe una entrada',
  misfitActs: '`{{what}}` hace algo más que leer',
  misfitQuery: 'con `{{what}}` no es seguro que la consulta solo lea',
  misfitFile: '{{what}} es privado, o no está entre los archivos que nombra el patrón',
  patternForEverything:
    '`{{entry}}` libraría cualquier comando. Nombra el programa, como en `ssh HOST journalctl *`.',
  patternThatWrites:
    '`{{entry}}` hace algo más que mirar, y `*` solo libra comandos que leen. Nombra un subcomando que lea, como en `docker logs *`, o escribe el comando entero.',
  searchNarrower: ' Hay que buscar en una carpeta más concreta, o dejarlo fuera de la búsqueda.',
  privateFile: '{{file}} es privado, y ningún agente puede leerlo.{{advice}}',
  reveals: '`{{command}}` muestra lo que ningún agente puede leer ({{name}}).',
  useTheVault: 'Un comando que necesita un secreto lo recibe de la bóveda, sin que el agente lo vea.',
  ownersFile:
    '{{file}} contiene datos de Telar o la configuración de un hook, y solo lo cambia el propietario.',
  tooComplex:
    'El comando es demasiado largo, está demasiado anidado o nombra demasiadas rutas para poder juzgarlo. Hay que dividirlo.',
  ownersCommand: '`{{command}}` solo puede ejecutarlo el propietario.',
  wholeTree: 'todo el árbol de trabajo {{path}}',
  needsApproval: '`{{text}}` {{why}}.',
  undecided: 'El propietario aún no ha decidido {{pending}}.',
  refused: 'El propietario lo rechazó en {{refused}}{{words}} No debe pedirse otra vez sin atender a eso.',
  codeChanged: '{{batch}} lo aprobó para el código de entonces, y el commit o los archivos han cambiado.',
  onceAndAlone:
    '{{batch}} lo permite una vez, y no tras otros cambios en la misma línea. Debe ejecutarse solo.',
  differs:
    '{{batch}} vale para `{{command}}`, entero y con los scripts y secretos que tenía. Esto es distinto.',
  unapproved: 'Necesita una aprobación sin usar para este mismo comando, en esta carpeta.',
  drafted:
    '{{situation}} La solicitud ya está redactada: el agente añade su motivo, la envía y espera la respuesta.',
  needsOwner: '{{what}}. Necesita la aprobación del propietario.',
  allowedWithWork:
    '{{what}}. El propietario lo permite, pero el agente no tiene ningún trabajo. Debe abrir uno, leer cómo proceder y repetirlo.',
  risky: '`{{text}}` {{why}}',
  moreThanReads: '`{{subject}}` hace algo más que leer',
  noWork:
    '{{what}}, y el agente no tiene ningún trabajo. Debe empezar uno, con un título que diga qué hace, o tomar uno que esté listo.',
  askTheOwner: '{{faults}} Si el trabajo lo necesita, debe preguntar al propietario.',
  startThenAsk: '{{faults}} Para preguntar al propietario, antes debe empezar un trabajo.',
  pathTaken: 'Esto escribe en {{what}}, y {{session}} tiene reservado {{taken}} para {{work}}.',
  stopped: '{{cause}} El agente aún puede leer, anotar y liberar su trabajo.',
  productionNotUsed: 'Esto actúa sobre producción, y {{work}} no usa {{missing}}.',
  noResource: '{{work}} no usa ningún recurso.',
  noProcedure: '{{work}} no sigue ningún procedimiento.',
  onlyGeneralProcedure: 'Esto actúa sobre producción, y {{work}} no sigue más procedimiento que el general.',
  writeProcedure: '{{lack}} El agente debe escribir uno con los pasos que va a dar, y enlazarlo.',
  noRulesRemain: 'No quedan más: debe seguirlas y volver a intentarlo.',
  rulesRemain: 'Quedan {{remaining}} más, en el resumen inicial.',
  rulesUnread: 'A {{work}} se le aplican reglas que el agente no ha leído.\n\n{{parts, paragraphs}}',
  budgetSpent: 'Se ha agotado {{budgets}}.',
  norOf: '{{first}}, y también {{second}}',
};

export const own: ForTheWindow<typeof guard> = {
  useTheVault: { text: 'A command that needs a secret gets it from the vault, unseen by the agent.' },
  searchNarrower: { text: ' Search a narrower folder, or leave it out.' },
};
