import { generatedAmong } from '#core/code/trees/generated.ts';
import type { ContentStore } from '#core/code/trees/store.ts';
import { watchedTree } from '#core/code/trees/watched-rows.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import { lineCountsBetween, patchBetween } from '#core/kernel/git/diff-tree.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { inEnglish, say } from '#shared/messages/say.ts';
import type { ChangedFile, WorkChanges } from '#shared/operations/code/changes.ts';
import { warned, type Message, type Wording } from '#shared/wording.ts';
import { whyUnstored } from '../trees/versions.ts';
import { changesOf, type Change } from './changes.ts';
import { catchUpWithWork } from './settle.ts';
import { isStored, sumOf, treesOf, type FileSum } from './sum.ts';
import { locate, type Worked } from './whereabouts.ts';

/** All that a work has changed up to this moment. */
export interface WorkSum {
  files: FileSum[];
  trees: Worked[];
}

/** With `after`, only what it changed after the change of that key. */
export async function sumOfWork(workshop: Workshop, books: Books, work: string, after = 0): Promise<WorkSum> {
  await catchUpWithWork(workshop, books, work);
  const changes = books.read(({ db }) => changesOf(db, work)).filter(({ key }) => key > after);
  const files = changes.length === 0 ? [] : await workshop.withStore((store) => sumOf(store, changes));
  return { files, trees: books.read(({ db }) => treesWorked(db, changes, files)) };
}

function treesWorked(db: Reader, changes: Change[], files: FileSum[]): Worked[] {
  return [...Map.groupBy(files, ({ last }) => last.tree)].map(([top, inTree]) => ({
    top,
    repository: watchedTree(db, top)?.repository ?? undefined,
    since: changes.find(({ tree }) => tree === top)?.head ?? null,
    files: inTree,
  }));
}

export async function changesOfWork(
  workshop: Workshop,
  books: Books,
  work: string,
  after?: number,
): Promise<WorkChanges> {
  const whole = await sumOfWork(workshop, books, work);
  const wanted = after ? await sumOfWork(workshop, books, work, after) : whole;
  const warnings = warned(books.read(({ db }) => gapsIn(db, work)));
  if (whole.files.length === 0) return { files: [], code: 'none', ...warnings };
  return workshop.withStore(async (store) => {
    const [files, location] = await Promise.all([listFiles(store, wanted), locate(store, whole.trees)]);
    return { files, ...location, ...warnings };
  });
}

/** As a diff lists them: a file that was renamed once, under its new name. */
export async function listFiles(store: ContentStore, { files, trees }: WorkSum): Promise<ChangedFile[]> {
  const counts = await lineCountsBetween(store.place, ...(await treesOf(store, files)));
  const counted = new Map(counts.map((each) => [each.path, each]));
  const renamed = new Set(counts.map(({ renamedFrom }) => renamedFrom));
  const generated = new Map<string, Set<string>>();
  for (const { top, files: inTree } of trees)
    generated.set(
      top,
      await generatedAmong(
        top,
        inTree.map(({ last }) => last.path),
      ),
    );
  return files
    .filter(({ path }) => !renamed.has(path))
    .map(({ path, before, after, last, sharedWith }) => {
      const { added = 0, removed = 0, renamedFrom, isBinary } = counted.get(path) ?? {};
      return {
        path,
        status: renamedFrom ? 'renamed' : before === null ? 'added' : after === null ? 'deleted' : 'modified',
        added,
        removed,
        from: renamedFrom,
        binary: isBinary || undefined,
        generated: generated.get(last.tree)?.has(last.path) || undefined,
        unstored: whyUnstored(after) ?? whyUnstored(before),
        sharedWith: sharedWith.length > 0 ? sharedWith : undefined,
      };
    });
}

/** With `path`, of that file or folder. A renamed file comes with its former name. */
export async function diffOfWork(
  workshop: Workshop,
  books: Books,
  work: string,
  { path, after }: { path?: string; after?: number },
): Promise<string> {
  const files = (await sumOfWork(workshop, books, work, after)).files.filter(isStored);
  const [gap] = books.read(({ db }) => gapsIn(db, work));
  if (files.length === 0 && gap) throw new TelarError('internal', gap);
  if (files.length === 0) return '';
  return workshop.withStore(async (store) => {
    const trees = await treesOf(store, files);
    if (path === undefined) return patchBetween(store.place, ...trees);
    const named = path.replace(/^\.\/|\/$/g, '');
    const former = (await lineCountsBetween(store.place, ...trees)).find(
      (each) => each.path === named,
    )?.renamedFrom;
    return patchBetween(store.place, ...trees, [named, ...(former ? [former] : [])]);
  });
}

/** A call whose changes could not be recorded must never read as one that changed nothing. */
function gapsIn(db: Reader, work: string): Message[] {
  const faults = db.all(
    query
      .selectFrom('tool_calls')
      .select('fault_wording')
      .distinct()
      .where('work', '=', work)
      .where('fault_wording', 'is not', null)
      .limit(3),
  );
  return faults.map(({ fault_wording }) => {
    const wording = JSON.parse(fault_wording ?? '') as Wording;
    return say('code.notRecorded', { cause: { text: inEnglish(wording), wording } });
  });
}
