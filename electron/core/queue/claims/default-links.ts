import { ownersLanguage, type Translated } from '#core/identity/owner/language.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import type { Call, Reaction } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import type { CardChanges } from '#core/loom/cards/card-rules.ts';
import { createNode } from '#core/loom/cards/cards.ts';
import { rewording } from '#core/loom/cards/rewording.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { insertLink } from '#core/loom/links/links.ts';
import { query } from '#db/query.ts';
import { setting, type Setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { NodeType } from '#shared/vocabulary.ts';

/** The id of the built-in procedure, once a claim has needed it. */
export const generalProcedure = setting<string>('general procedure');

const generalCard = {
  en: {
    title: 'General procedure',
    when: 'Ordinary work that follows no procedure of its own.',
    steps: [
      'Read the brief and the rules, and look at the code before you change it.',
      'Keep to the brief. What else you find becomes new work with this one as its origin.',
      'Log each decision with its reason as you make it.',
      "Run the project's own checks.",
    ],
    verification: 'The checks pass and every criterion is met.',
    onFailure: 'Log what you saw. Release the work, or put it on hold if only the owner can help.',
  },
  es: {
    title: 'Procedimiento general',
    when: 'Trabajo corriente que no sigue un procedimiento propio.',
    steps: [
      'Lee el encargo y las reglas, y mira el código antes de cambiarlo.',
      'Cíñete al encargo. Lo demás que encuentres será un trabajo nuevo, con este como origen.',
      'Anota en el registro cada decisión con su motivo, según la tomes.',
      'Ejecuta las comprobaciones del propio proyecto.',
    ],
    verification: 'Las comprobaciones pasan y se cumplen todos los criterios.',
    onFailure: 'Anota lo que viste. Suelta el trabajo, o retenlo si solo el propietario puede ayudar.',
  },
};

const machineResource = setting<string>('machine resource');

const machineCard = {
  en: {
    title: 'This machine',
    body: 'Where scheduled jobs run when they belong to no project.',
    environment: 'development',
  },
  es: {
    title: 'Esta máquina',
    body: 'Donde se ejecutan las tareas programadas que no son de ningún proyecto.',
    environment: 'development',
  },
} as const;

export const defaultCardReactions: Reaction[] = [
  rewording(generalCard, (db) => [generalProcedure.read(db)]),
  rewording(machineCard, (db) => [machineResource.read(db)]),
];

/** Ordinary work needs no preparation: claimed in a project, it gets the resource and procedure that it lacks. */
export function addDefaultLinks(call: Call, work: NodeRow): void {
  const { db, place } = call;
  if (place.project === undefined) return;
  const { resource } = requireProject(db, work.project ?? place.project);
  linkWhatItLacks(call, work, () => requireNode(db, resource));
}

/** Cron starts a job in the home folder, which is no project. */
export function addMachineLinks(call: Call, work: NodeRow): void {
  linkWhatItLacks(call, work, () => builtIn(call, machineResource, 'resource', machineCard));
}

/** Later claims are linked to these, and the guard refuses work whose resource or procedure is retired. */
export function expectNotDefault(db: Reader, { id }: NodeRow): void {
  const project = db.get(query.selectFrom('projects').select('name').where('resource', '=', id));
  const isBuiltIn = id === generalProcedure.read(db) || id === machineResource.read(db);
  if (project === undefined && !isBuiltIn) return;
  const role = project ? say('queue.forProject', { name: project.name }) : say('queue.byDefault');
  throw new TelarError(
    'conflict',
    say('queue.standsIn', { id, role }),
    'Edit it instead: telar node update --help',
  );
}

function linkWhatItLacks(call: Call, work: NodeRow, resource: () => NodeRow): void {
  const lacks = (relation: 'uses' | 'follows'): boolean =>
    call.db.get(targetsOf(work.id, relation).where('nodes.status', '=', 'active')) === undefined;
  if (lacks('uses')) insertLink(call, work, 'uses', resource());
  if (lacks('follows'))
    insertLink(call, work, 'follows', builtIn(call, generalProcedure, 'procedure', generalCard));
}

export function builtIn(
  call: Call,
  known: Setting<string>,
  type: NodeType,
  cards: Translated<CardChanges>,
): NodeRow {
  const id = known.read(call.db);
  if (id !== undefined) return requireNode(call.db, id);
  const card = cards[ownersLanguage(call.db)];
  const created = createNode(call, { type, project: null, author: telarAuthor, card });
  known.write(call.db, created.id);
  return created;
}
