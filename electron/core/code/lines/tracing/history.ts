import type { Change } from '#core/code/changes/changes.ts';
import { repositoryOf } from '#core/code/trees/tree.ts';
import { blobsOf } from '#core/code/trees/versions.ts';
import { differencesOf } from '#core/kernel/git/diff-tree.ts';
import { blobOf, type Entry } from '#core/kernel/git/entries.ts';
import { absentOn } from '#core/kernel/git/errors.ts';
import { reflogOf } from '#core/kernel/git/log.ts';
import { commitsAmong } from '#core/kernel/git/rev-list.ts';
import { second } from '#shared/time.ts';
import { withContents } from '../contents.ts';
import { whyUntraceable } from '../left-out.ts';
import { unknown } from '../matching/author.ts';
import { hunksBetween } from '../matching/hunks.ts';
import { wholeOf } from '../matching/passage.ts';
import { anyProof, type Source } from '../matching/recall.ts';
import { noText, positionsIn, textOf } from '../matching/text.ts';
import type { Step } from './steps.ts';

/** A committed version of a file, of which only those lines count that `apart` lacks. */
interface Elsewhere {
  path: string;
  version: Entry;
  apart: Entry | null;
}

const mostCommits = 200;
const mostOfFile = 8;

/** By the reflog's words. To revert a revert brings back only what the last commits removed. */
const makesCommit = /^(commit|revert|cherry-pick|.*\((pick|squash|fixup|reword|edit|continue)\))/;
const isRevert = /^revert: Revert "(?!Revert)/;

/**
 * The owner's git commands bring lines that the owner never wrote, and leave no sign of it: a squash of someone's
 * branch, a revert, a checkout of one file. So what a step added is looked for in the commits that HEAD lacks, and among
 * what its last commits removed. Gives those of a file as sources of unknown lines.
 */
export function historyAround(step: Step): (path: string) => Promise<Source[]> {
  const folder = [step.top, step.repository].find(repositoryOf);
  let found: Promise<Map<string, Elsewhere[]>> | undefined;
  return async (path) => {
    if (folder === undefined) return [];
    const versions =
      (await (found ??= versionsElsewhere(folder, step))).get(path)?.slice(0, mostOfFile) ?? [];
    const sources: Source[] = [];
    for await (const [some, contents] of withContents(
      folder,
      versions,
      (each) => blobsOf([each.version, each.apart]),
      Infinity,
    ))
      for (const { version, apart } of some) {
        const [content, other] = [version, apart].map((entry) =>
          entry ? contents.get(blobOf(entry)) : undefined,
        );
        if (content === undefined || whyUntraceable(content)) continue;
        const text = await textOf(content);
        const hunks = await hunksBetween(other ? await textOf(other) : noText, text);
        const own = new Set(positionsIn(hunks.map(({ added }) => added)));
        const [{ prints }, authors] = [text, text.prints.map((_, at) => (own.has(at) ? unknown : null))];
        sources.push({ ...wholeOf({ prints, authors }), proofs: anyProof });
      }
    return sources;
  };
}

async function versionsElsewhere(
  folder: string,
  { changes, hasMoved }: Step,
): Promise<Map<string, Elsewhere[]>> {
  const [{ head }] = changes;
  const earlier = head === null ? [] : [head];
  const [apart, recent] = await Promise.all([
    commitsAmong(folder, ['--branches', '--remotes', '--not', 'HEAD', ...earlier], mostCommits),
    commitsAmong(folder, earlier, mostCommits),
  ]);
  const { own, reverts } =
    apart.length > 0 || hasMoved ? await madeHereSince(folder, changes[0]) : { own: new Set(), reverts: [] };
  const adding = [...reverts, ...apart.filter((commit) => !own.has(commit))];
  const differences = await differencesOf(
    folder,
    [...adding, ...recent].map((to) => ({ from: undefined, to })),
    changes.map(({ path }) => path),
  );
  const versions = differences.flatMap((files, position) =>
    files.flatMap(({ path, before, after }) => {
      const [version, other] = position < adding.length ? [after, before] : [before, after];
      return version === null ? [] : { path, version, apart: other };
    }),
  );
  return Map.groupBy(versions, ({ path }) => path);
}

/** The commits that were made in this tree since the look before a change, and the reverts among them up to that change. */
async function madeHereSince(
  folder: string,
  change: Change,
): Promise<{ own: Set<string>; reverts: string[] }> {
  const log = (await reflogOf(folder, 'HEAD').catch(absentOn('unknown_revision'))) ?? [];
  const since = log.filter(({ at }) => at > (change.since ?? 0) - second);
  return {
    own: new Set(since.flatMap(({ commit, subject }) => (makesCommit.test(subject) ? commit : []))),
    reverts: since.flatMap(({ commit, subject, at }) =>
      at <= change.at && isRevert.test(subject) ? commit : [],
    ),
  };
}
