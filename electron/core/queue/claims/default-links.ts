import { requireProject } from '#core/identity/projects/locate.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import type { CardChanges } from '#core/loom/cards/card-rules.ts';
import { createNode } from '#core/loom/cards/cards.ts';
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
};

const machineResource = setting<string>('machine resource');

const machineCard = {
  title: 'This machine',
  body: 'Where scheduled jobs run when they belong to no project.',
  environment: 'development',
} as const;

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

export function builtIn(call: Call, known: Setting<string>, type: NodeType, card: CardChanges): NodeRow {
  const id = known.read(call.db);
  if (id !== undefined) return requireNode(call.db, id);
  const created = createNode(call, { type, project: null, author: telarAuthor, card });
  known.write(call.db, created.id);
  return created;
}
