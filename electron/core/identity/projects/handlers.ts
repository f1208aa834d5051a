import { basename } from 'node:path';
import { readOrganisationFile, type FileReading } from '#core/identity/organisation/file.ts';
import { adoptFirstFile } from '#core/identity/organisation/in-force.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { nextId } from '#db/ids.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { oneLine } from '#shared/fields.ts';
import { say } from '#shared/messages/say.ts';
import type { Project, projectOperations } from '#shared/operations/identity/projects.ts';
import { projectsInUse } from './in-use.ts';
import { findProject, requireProject, type ProjectRow } from './locate.ts';
import { isGone, settleAt, traitsOf } from './moves.ts';
import { lineageOf } from './nesting.ts';
import { surveyFolder, type Site } from './site.ts';

/** Makes the resource that stands for a project, inside that of its parent, and returns its id. */
type CreateCard = (call: Call, project: string, name: string, container?: string) => string;

interface NewProject {
  path: string;
  name: string;
  parent: ProjectRow | undefined;
  organisation: FileReading;
}

export const projectHandlers = (createCard: CreateCard): Handlers<typeof projectOperations> => ({
  'project.add': {
    async prepare(_stage, input) {
      const site = requireFolder(input.path);
      const path = site.mainFolder;
      const name = input.name ?? (oneLine(basename(path)) || path);
      const organisation = readOrganisationFile(path);
      return (call) => {
        takeBack(call, path);
        const around = findProject(call.db, site);
        const isApart = input.separate || organisation.text !== undefined || isOwnRepository(site, around);
        if (around !== undefined && (around.path === path || !isApart))
          return present(settleAt(call.db, around, around.path));
        return present(addProject(call, { path, name, parent: around, organisation }, createCard));
      };
    },
  },

  'project.update'(call, { id, name, path }) {
    const { db } = call;
    const project = requireProject(db, id);
    const mainFolder = path === undefined ? project.path : requireFolder(path).mainFolder;
    const other = db.get(query.selectFrom('projects').select('id').where('path', '=', mainFolder));
    if (other !== undefined && other.id !== id)
      throw new TelarError(
        'conflict',
        say('identity.alreadyAProject', { folder: mainFolder, project: other.id }),
        'telar project list',
      );
    call.changed(id);
    if (name !== undefined) db.run(query.updateTable('projects').set({ name }).where('id', '=', id));
    return present(settleAt(db, requireProject(db, id), mainFolder));
  },

  'project.list'({ db }, { limit, cursor }) {
    const after = cursor === undefined ? 0 : readCursor(cursor, 1)[0];
    const projects = projectsInUse.where('key', '>', after).orderBy('key');
    return toPage(db.all(projects.limit(limit + 1)), limit, ({ key }) => [key], present);
  },
});

/** A folder that is added again gets the project that it had, with its cards. */
function takeBack(call: Call, path: string): void {
  const former = call.db.get(query.selectFrom('projects').select('id').where('path', '=', path));
  if (former && call.db.run(query.deleteFrom('removed_projects').where('project', '=', former.id)) > 0)
    call.changed(former.id);
}

function requireFolder(path: string): Site {
  const site = surveyFolder(path);
  if (kindOf(site.folder) === 'folder') return site;
  throw new TelarError('invalid', say('identity.notAFolder', { path }));
}

function isOwnRepository({ checkout }: Site, around: ProjectRow | undefined): boolean {
  return (checkout?.mainTree.length ?? 0) > (around?.path.length ?? 0);
}

function addProject(
  call: Call,
  { path, name, parent, organisation }: NewProject,
  createCard: CreateCard,
): ProjectRow {
  const { db } = call;
  const id = nextId(db, 'project');
  const resource = createCard(call, id, name, parent?.resource);
  const ancestors = JSON.stringify(lineageOf(db, parent?.id));
  call.changed(id);
  const project = db.returning(
    query
      .insertInto('projects')
      .values({ id, name, path, resource, ancestors, ...traitsOf(path) })
      .returningAll(),
  );
  adoptFirstFile(call, id, organisation);
  return project;
}

function present(project: ProjectRow): Project {
  const { id, name, path, resource } = project;
  return { id, name, path, resource, missing: isGone(project) || undefined };
}
