import { readdir } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { join, relative } from 'pathe';
import picomatch from 'picomatch';
import { inChunks } from '#core/code/lines/contents.ts';
import type { LineLedger } from '#core/code/lines/ledger.ts';
import { mainTreeOf } from '#core/code/lines/named-file.ts';
import { faultIn } from '#core/code/trees/faults.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import { projectsInUse } from '#core/identity/projects/in-use.ts';
import type { ProjectRow } from '#core/identity/projects/locate.ts';
import type { ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, visibleIn } from '#core/loom/cards/rows.ts';
import { isShownTo, shownTo } from '#core/loom/confidentiality/visibility.ts';
import { covers, GlobIndex } from '#core/queue/claims/globs.ts';
import { query } from '#db/query.ts';
import { day } from '#shared/time.ts';
import { detailOf, foundOn, type Found } from './trouble.ts';

/** Finds what is wrong between the loom and the code of one project, or of all. */
export type CodeScan = (stage: Stage, project: string | undefined) => Promise<Found[]>;

const unreadFor = 30 * day;
const filesInSlice = 2000;

export function codeScan(workshop: Workshop, ledger: LineLedger): CodeScan {
  return async (stage, only) => {
    const projects = stage.read(({ db }) => db.all(projectsInUse));
    const found: Found[] = [];
    await ledger.trace().catch(faultIn);
    for (const project of projects.filter(({ id }) => (only ?? id) === id)) {
      const written = query.selectFrom('line_authors').select('key').where('project', '=', project.id);
      if (!stage.read(({ db }) => db.get(written))) continue;
      await ledger.count(project.id).ended.catch(faultIn);
      found.push(...stage.read((call) => oldUnreadIn(call, project)));
    }
    return [...found, ...(await rulesWithNoFiles(workshop, stage, projects, only))];
  };
}

function oldUnreadIn({ db, now, actor }: ReadCall, project: ProjectRow): Found[] {
  const resource = requireNode(db, project.resource);
  const files = db.all(
    query
      .selectFrom('counted_files')
      .select('path')
      .where('project', '=', project.id)
      .where('unread_since', '<=', now - unreadFor)
      .orderBy('ai_unreviewed', 'desc'),
  );
  if (files.length === 0 || !isShownTo(actor, resource)) return [];
  const detail = detailOf(files.map(({ path }) => path));
  return [foundOn(db, { cause: 'old_unread_code', amount: files.length, detail }, resource)];
}

async function rulesWithNoFiles(
  workshop: Workshop,
  stage: Stage,
  projects: ProjectRow[],
  only: string | undefined,
): Promise<Found[]> {
  const withPaths = query
    .selectFrom('nodes')
    .selectAll()
    .where('trigger', '=', 'paths')
    .where('status', '=', 'active');
  const rules = stage.read(({ db, actor }) =>
    db
      .all(withPaths.where(visibleIn(only)).where(shownTo(actor)))
      .map((node) => ({ node, paths: cardOf(db, node).paths ?? [] })),
  );
  const [looked, alive] = [new Set<(typeof rules)[number]>(), new Set<(typeof rules)[number]>()];
  for (const { id, path: folder } of projects) {
    const here = rules.filter((rule) => (rule.node.project ?? id) === id && !alive.has(rule));
    if (here.length === 0) continue;
    const files = await filesIn(workshop, stage, id).catch((thrown: unknown) => void faultIn(thrown));
    const index = new GlobIndex(
      here.flatMap((rule) => rule.paths.map((glob): [string, typeof rule] => [glob, rule])),
    );
    for (const some of inChunks(files ?? [], filesInSlice)) {
      for (const rule of some.flatMap((path) => index.covering(path))) alive.add(rule);
      await setImmediate();
    }
    for (const rule of here) {
      looked.add(rule);
      // A project that cannot be read may well have them.
      if (files === undefined || (!alive.has(rule) && (await coversIgnored(folder, rule.paths))))
        alive.add(rule);
    }
  }
  return stage.read(({ db }) =>
    [...looked]
      .filter((rule) => !alive.has(rule))
      .map(({ node, paths }) => foundOn(db, { cause: 'dead_paths', detail: detailOf(paths) }, node)),
  );
}

async function filesIn(workshop: Workshop, stage: Stage, project: string): Promise<string[]> {
  const { top, folder } = stage.read(({ db }) => mainTreeOf(db, project));
  const paths = await workshop.withStore(() => workshop.listingOf(top).all());
  const way = relative(top, folder);
  return way === ''
    ? paths
    : paths.flatMap((path) => (path.startsWith(`${way}/`) ? path.slice(way.length + 1) : []));
}

/** A rule may be about what git ignores, such as `.env*` or `dist/**`. */
async function coversIgnored(folder: string, globs: string[]): Promise<boolean> {
  for (const glob of globs) {
    const { base, isGlob } = picomatch.scan(glob);
    const parent = isGlob ? base : join(base, '..');
    const names = await readdir(join(folder, parent)).catch(() => []);
    if (names.some((name) => covers([glob], join(parent, name)))) return true;
  }
  return false;
}
