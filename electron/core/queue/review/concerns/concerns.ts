import { setImmediate } from 'node:timers/promises';
import type { FileSum } from '#core/code/changes/sum.ts';
import type { ContentStore } from '#core/code/trees/store.ts';
import { blobsOf, type Version } from '#core/code/trees/versions.ts';
import { readBlobs } from '#core/kernel/git/cat-file.ts';
import { blobOf } from '#core/kernel/git/entries.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { covers } from '#core/queue/claims/globs.ts';
import type { Proof } from '#core/queue/evidence/evidence.ts';
import { say } from '#shared/messages/say.ts';
import { someOf } from '#shared/messages/some.ts';
import type { ChangedFile } from '#shared/operations/code/changes.ts';
import { concernKinds, type Concern } from '#shared/operations/queue/review.ts';
import { shortened } from '#shared/shortened.ts';
import { concern } from './concern.ts';
import { editedLines, type EditedLines } from './edited-lines.ts';
import { isCiFile, isDependencyFile, isHookFile, isProse } from './file-kinds.ts';
import { addedSecret } from './secrets.ts';
import { weakenedTests } from './weakened-tests.ts';

export interface Reviewed {
  sums: FileSum[];
  files: ChangedFile[];
  proofs: Proof[];
  /** The paths that the work said it would write. */
  declared: string[];
}

/** What deserves a look, the most serious first. */
export async function concernsOf(store: ContentStore, mask: Mask, reviewed: Reviewed): Promise<Concern[]> {
  const edits: EditedLines[] = [];
  const secrets: Concern[] = [];
  for await (const edit of editsOf(store, reviewed)) {
    edits.push(edit);
    secrets.push(...[addedSecret(edit, mask) ?? []].flat());
  }
  return [
    ...secrets,
    ...weakenedTests(edits),
    ...unproven(reviewed),
    ...reviewed.files.flatMap((file) => byName(file, reviewed.declared)),
  ].sort((a, b) => concernKinds.indexOf(a.kind) - concernKinds.indexOf(b.kind));
}

/** Other calls are answered between one file and the next. */
async function* editsOf(store: ContentStore, { sums, files }: Reviewed): AsyncGenerator<EditedLines> {
  const byPath = new Map(sums.map((sum) => [sum.path, sum]));
  const texts = files
    .filter(({ binary, unstored }) => !binary && !unstored)
    .map(({ path, from }) => ({
      path,
      before: byPath.get(from ?? path)?.before ?? null,
      after: byPath.get(path)?.after ?? null,
    }));
  const contents = await readBlobs(
    store.place,
    blobsOf(texts.flatMap(({ before, after }) => [before, after])),
  );
  const textOf = (version: Version): string | undefined =>
    version === null ? undefined : contents.get(blobOf(version))?.toString();
  for (const { path, before, after } of texts) {
    await setImmediate();
    yield editedLines(path, textOf(before), textOf(after));
  }
}

function byName({ path, from, unstored }: ChangedFile, declared: string[]): Concern[] {
  const names = from === undefined ? [path] : [path, from];
  return [
    unstored === 'private' && concern('secret', say('review.privateFile'), path),
    names.some(isCiFile)
      ? concern('ci', say('review.ci'), path)
      : names.some(isHookFile) && concern('hook', say('review.hook'), path),
    names.some(isDependencyFile) && concern('dependencies', say('review.dependencies'), path),
    declared.length > 0 &&
      names.some((name) => !covers(declared, name)) &&
      concern('outside_paths', say('review.outsidePaths', { paths: someOf(declared, 3) }), path),
  ].filter((found) => found !== false);
}

function unproven({ files, proofs }: Reviewed): Concern[] {
  const lastPass = proofs.findLast(({ command }) => command.outcome === 'passed');
  // A failure on earlier code, with a pass after it, is how work is usually done.
  const failures = proofs
    .filter(
      ({ command }, position) =>
        command.outcome === 'failed' && (command.fresh || !lastPass || position > proofs.indexOf(lastPass)),
    )
    .map(({ command }) =>
      concern('test_failed', say('review.testFailed', { command: shortened(command.command, 80) })),
    );
  const untested = (lastPass?.changedSince ?? files.map(({ path }) => path)).filter((path) => !isProse(path));
  if (untested.length === 0 || (lastPass === undefined && failures.length > 0)) return failures;
  const message = lastPass
    ? say('review.changedAfterTests', { files: someOf(untested, 5) })
    : say('review.neverTested');
  return [...failures, concern('untested', message, lastPass && untested[0])];
}
