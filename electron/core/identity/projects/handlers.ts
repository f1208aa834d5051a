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
import type { Project, projectOperations } from '#shared/operations/identity/projects.ts';
import { followMove, remoteAddress, surveyFolder, type ProjectRow, type Site } from './locate.ts';

/** Makes the resource that stands for a project, and returns its id. */
type CreateCard = (call: Call, project: string, name: string) => string;

export const projectHandlers = (createCard: CreateCard): Handlers<typeof projectOperations> => ({
  'project.add': {
    async prepare(_stage, { path, name }) {
      const site = surveyFolder(path);
      if (kindOf(site.folder) !== 'folder') {
        throw new TelarError('invalid', `${path} is not a folder.`, 'Give the top folder of the project.');
      }
      const contract = readOrganisationFile(site.mainFolder);
      return (call) => present(addProject(call, site, name, contract, createCard));
    },
  },

  'project.list'({ db }, { limit, cursor }) {
    const after = cursor === undefined ? 0 : readCursor(cursor, 1)[0];
    const projects = query.selectFrom('projects').selectAll().where('key', '>', after).orderBy('key');
    return toPage(db.all(projects.limit(limit + 1)), limit, ({ key }) => [key], present);
  },
});

function addProject(
  call: Call,
  site: Site,
  givenName: string | undefined,
  contract: FileReading,
  createCard: CreateCard,
): ProjectRow {
  const { db } = call;
  const path = site.mainFolder;
  const remote = remoteAddress(site, path) ?? null;
  const registered = query.selectFrom('projects').selectAll().where('path', '=', path);
  if (db.get(registered) === undefined) followMove(db, site);
  const known = db.get(registered);
  if (known !== undefined) {
    // The repository may have got its remote since.
    if (known.remote !== remote)
      db.run(query.updateTable('projects').set({ remote }).where('id', '=', known.id));
    return known;
  }

  const id = nextId(db, 'project');
  const name = givenName ?? (oneLine(basename(path)) || path);
  const resource = createCard(call, id, name);
  call.changed(id);
  const project = db.returning(
    query.insertInto('projects').values({ id, name, path, remote, resource }).returningAll(),
  );
  adoptFirstFile(call, id, contract);
  return project;
}

function present({ id, name, path, resource }: ProjectRow): Project {
  return { id, name, path, resource };
}
