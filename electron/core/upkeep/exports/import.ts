import { readOrganisationFile } from '#core/identity/organisation/file.ts';
import { adoptFirstFile } from '#core/identity/organisation/in-force.ts';
import { requireOwner } from '#core/identity/owner/owner.ts';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { findNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { Warnings, type Warn } from '#core/upkeep/imports/warnings.ts';
import { raiseCounter } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { ImportReport } from '#shared/operations/upkeep/imports.ts';
import { numberOf, readExport, type ExportedLoom, type ExportedNode } from './read.ts';
import { reinstate } from './reinstate.ts';

/** Each node is written whole or not at all, so an import that was cut short goes on when it is run again. */
export async function importExport(
  stage: Stage,
  { path, dryRun }: ValidInput<'import.telar'>,
): Promise<ImportReport> {
  const loom = await readExport(path);
  const slices = new Slices(stage);
  const warnings = new Warnings();
  const projects = stage.read(({ db }) => loom.projects.filter((project) => isNewProject(db, project)));
  const missing: ExportedNode[] = [];
  await slices.read(loom.nodes, ({ db }, node) => {
    if (isMissing(db, node, warnings.add)) missing.push(node);
  });

  if (!dryRun) {
    // A project and its resource refer to each other, so they are written together.
    const resources = new Set(projects.map(({ resource }) => resource));
    const isFounding = ({ state }: ExportedNode): boolean =>
      resources.has(state.id) || state.id === stage.actor.person;
    await stage.write((call) => {
      reserveIds(call, loom);
      addProjectsAndReports(call, { ...loom, projects });
      for (const node of missing.filter(isFounding)) {
        if (node.state.id === stage.actor.person) clearOwnerCard(call, node.state.id);
        reinstate(call, node, warnings.add);
      }
    });
    const rest = missing.filter((node) => !isFounding(node));
    let done = 0;
    await slices.write(
      rest,
      (call, node) => {
        if (isMissing(call.db, node, warnings.add)) reinstate(call, node, warnings.add);
        done += 1;
      },
      () => slices.progress(done, rest.length),
    );
  }
  const unchanged = loom.nodes.length - missing.length;
  return { created: missing.length, updated: 0, unchanged, skipped: 0, warnings: warnings.list() };
}

function occupied(id: string): TelarError {
  return new TelarError(
    'conflict',
    `This loom is not empty: its ${id} is not the one in the export, and ids are never given twice.`,
    'Nothing was changed. Import into a new loom, before adding a project: point TELAR_HOME at a new folder and run `telar init`.',
  );
}

function isNewProject(db: Reader, { id, path, resource }: ExportedLoom['projects'][number]): boolean {
  const known = db.get(
    query
      .selectFrom('projects')
      .selectAll()
      .where((eb) => eb.or({ id, path })),
  );
  if (known && (known.id !== id || known.resource !== resource)) throw occupied(known.id);
  return known === undefined;
}

function isMissing(db: Reader, { state, revisions }: ExportedNode, warn: Warn): boolean {
  const present = findNode(db, state.id);
  if (present === undefined) return true;
  if (present.created_at !== Date.parse(state.createdAt)) {
    if (isUntouchedOwner(db, present)) return true;
    throw occupied(state.id);
  }
  if (present.version !== revisions.length)
    warn(`${state.id} is at another version here, and was left as it is.`);
  return false;
}

/** The card that setting up a loom writes, which is all that a new one holds. */
function isUntouchedOwner(db: Reader, { id, version }: NodeRow): boolean {
  return id === requireOwner(db).person && version === 1;
}

function clearOwnerCard({ db }: Call, id: string): void {
  db.run(
    query
      .deleteFrom('card_search')
      .where('rowid', 'in', query.selectFrom('nodes').select('key').where('id', '=', id)),
  );
  db.run(query.deleteFrom('revisions').where('node', '=', id));
  db.run(query.deleteFrom('authorship').where('node', '=', id));
}

/** Before any node, so that an agent who writes meanwhile takes no id of the export. */
function reserveIds({ db }: Call, { nodes, projects }: ExportedLoom): void {
  const lastOfType = new Map(nodes.map(({ state }) => [state.type, state.id]));
  for (const [name, id] of lastOfType) raiseCounter(db, { name, last: numberOf(id) });
  for (const { id } of projects) raiseCounter(db, { name: 'project', last: numberOf(id) });
}

function addProjectsAndReports(call: Call, { projects, reports }: ExportedLoom): void {
  for (const { id, name, path, remote = null, resource, ancestors: around = [] } of projects) {
    const ancestors = JSON.stringify(around);
    call.db.run(query.insertInto('projects').values({ id, name, path, remote, resource, ancestors }));
    adoptFirstFile(call, id, readOrganisationFile(path));
  }
  for (const { name, filter, author, authorKind } of reports) {
    const report = { name, filter: JSON.stringify(filter), author, author_kind: authorKind };
    call.db.run(query.insertInto('reports').values(report).orIgnore());
  }
}
