import { generatedAmong } from '#core/code/trees/generated.ts';
import { repositoryOf } from '#core/code/trees/tree.ts';
import { isUnstored, type Version } from '#core/code/trees/versions.ts';
import { writeEach } from '#core/code/trees/watched-rows.ts';
import { forEachUnhurried } from '#core/kernel/dispatch/unhurried.ts';
import { blobOf, isLink } from '#core/kernel/git/entries.ts';
import { query } from '#db/query.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import { inChunks, withContents, type Contents } from '../contents.ts';
import { isNeverTraced, whyLeftOut } from '../left-out.ts';
import type { Author } from '../matching/author.ts';
import { authorsOf, type Memory } from '../memory/recollection.ts';
import { fileNamerOf, type ProjectFile } from '../project-file.ts';
import { countedFile, dropCount, keepCount } from './counted-files.ts';
import { isDayCurrent, recordDay } from './days.ts';
import { survey, type Sight } from './survey.ts';

export interface Counter extends Memory {
  /** A file is counted while no change is being traced, so that it cannot be outdated unnoticed. */
  inTurn(act: () => Promise<void>): Promise<void>;
  progress(done: number, total: number): void;
}

interface Due extends ProjectFile {
  inTree: string;
  version: string;
  state: 'settled' | 'watched';
  /** By its name or its attributes. Undefined until git has been asked. */
  isGenerated?: boolean;
}

const filesAtOnce = 1000;
const filesInSlice = 150;
const bytesAtOnce = 2_000_000;

/** Brings the counts of a project up to what was seen of its tree. Only the files that differ are read. */
export async function count(counter: Counter, sight: Sight): Promise<void> {
  const { books, store } = counter;
  const { project, top, root } = sight;
  const { versions, isAfresh, binding } = await survey(counter, sight);
  const { due, gone } = await sortOut(counter, sight, versions, isAfresh);

  await writeEach(books, gone, ({ db }, file) => dropCount(db, file));
  let done = 0;
  for (const files of inChunks(due, filesAtOnce)) {
    const doubted = files.filter(({ isGenerated }) => isGenerated === undefined);
    const marked =
      doubted.length === 0
        ? new Set()
        : await generatedAmong(
            top,
            doubted.map(({ inTree }) => inTree),
          );
    await forEachUnhurried(
      doubted,
      (file) => (file.isGenerated = marked.has(file.inTree) || isNeverTraced(file.path)),
    );
    const blobsOf = ({ isGenerated, version }: Due): string[] => (isGenerated ? [] : [version]);
    for await (const [some, contents] of withContents(store.place, files, blobsOf, bytesAtOnce)) {
      for (const few of inChunks(some, filesInSlice))
        await counter.inTurn(() => countFiles(counter, few, contents));
      counter.progress((done += some.length), due.length);
    }
  }

  const last = books.read(({ db }) =>
    db.get(query.selectFrom('counted_projects').selectAll().where('project', '=', project)),
  );
  if (last?.root === root && last.binding === binding && books.read(({ db }) => isDayCurrent(db, project)))
    return;
  await books.write((call) => {
    call.db.run(query.replaceInto('counted_projects').values({ project, root, binding }));
    recordDay(call, project);
  });
}

async function sortOut(
  { books }: Memory,
  { project, top, folder, watched }: Sight,
  versions: Map<string, Version>,
  isAfresh: boolean,
): Promise<{ due: Due[]; gone: ProjectFile[] }> {
  const [nameOf, repository] = [books.read(({ db }) => fileNamerOf(db)), repositoryOf(top) ?? top];
  const [due, gone]: [Due[], ProjectFile[]] = [[], []];
  await forEachUnhurried(versions, ([inTree, entry]) => {
    const path = pathBelow(folder, `${top}/${inTree}`);
    if (!path) return;
    const row = books.read(({ db }) => countedFile(db, { project, path }));
    const isCode =
      entry !== null &&
      !isUnstored(entry) &&
      !isLink(entry) &&
      nameOf(repository, inTree)?.project === project;
    const [version, state] = [blobOf(entry ?? ''), watched.has(inTree) ? 'watched' : 'settled'] as const;
    const wasCode = !isAfresh && row?.left_out === null;
    if (isCode && (isAfresh || row?.version !== version || row.state !== state))
      due.push({ project, path, inTree, version, state, isGenerated: wasCode ? false : undefined });
    if (!isCode && row) gone.push({ project, path });
  });
  return { due, gone };
}

async function countFiles(memory: Memory, files: Due[], contents: Contents): Promise<void> {
  const counted: { file: Parameters<typeof keepCount>[1]; authors: Author[] }[] = [];
  for (const file of files) {
    const content = contents.get(file.version);
    const cause = file.isGenerated ? 'generated' : whyLeftOut(content);
    const authors = cause || !content ? [] : await authorsOf(memory, file, content);
    counted.push({ file: { ...file, left_out: cause ?? null }, authors });
  }
  await writeEach(memory.books, counted, ({ db }, { file, authors }) => keepCount(db, file, authors));
}
