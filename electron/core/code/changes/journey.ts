import { differencesOf } from '#core/kernel/git/diff-tree.ts';
import type { FileDifference } from '#core/kernel/git/entries.ts';
import { reflogOf, type LoggedCommit } from '#core/kernel/git/log.ts';
import { commitNamed } from '#core/kernel/git/refs.ts';
import { second } from '#shared/time.ts';

/** What one step of HEAD did to a file. A `commit` records what was written here. The others bring what was not. */
export interface Leg extends FileDifference {
  kind: 'commit' | 'reset' | 'move';
}

/** The legs of each file, oldest first. */
export type Journey = Map<string, Leg[]>;

const mostSteps = 200;

/** How HEAD came from one commit to another, in `taken` steps if that is known. Undefined where the two cannot be compared. */
export async function journeyOf(
  top: string,
  from: string | undefined,
  to: string,
  taken: number,
): Promise<Journey | undefined> {
  if (from !== undefined && (await commitNamed(top, from)) === undefined) return undefined;
  const log = await reflogOf(top, 'HEAD', mostSteps);
  const start = from === undefined ? log.length : log.findIndex(({ commit }) => commit === from);
  // With no record of the way, all that is known is where it led.
  const isOnRecord = start >= 0 && log[0]?.commit === to;
  const steps = isOnRecord ? log.slice(0, start).reverse() : [{ commit: to, subject: '' }];
  if (from === undefined && !steps[0]?.subject.startsWith('commit (initial)')) return undefined;
  const journey = await legsOf(top, from, steps);
  if (!isOnRecord || from === undefined || log[taken]?.commit !== from) return journey;
  // HEAD may have been away and come back before that. Of such an outing, only the files that it wrote count.
  for (const [path, legs] of await legsOf(top, from, log.slice(start, taken).reverse()))
    if (legs.some(({ kind }) => kind === 'commit'))
      journey.set(path, [...legs, ...(journey.get(path) ?? [])]);
  return journey;
}

/** Where HEAD has been since a moment, given that it is back where it was. */
export async function roundTripOf(top: string, head: string, since: number): Promise<Journey> {
  const log = await reflogOf(top, 'HEAD', mostSteps);
  const start = log.findIndex(({ commit }, position) => position > 0 && commit === head);
  const steps = log.slice(0, Math.max(start, 0)).reverse();
  return steps.length > 0 && steps.every(({ at }) => at > since - second)
    ? legsOf(top, head, steps)
    : new Map();
}

async function legsOf(top: string, from: string | undefined, steps: LoggedCommit[]): Promise<Journey> {
  const pairs = steps.map(({ commit }, position) => ({
    from: steps[position - 1]?.commit ?? from,
    to: commit,
  }));
  const differences = await differencesOf(top, pairs);
  const legs = steps.flatMap(({ subject }, position) =>
    (differences[position] ?? []).map((difference): Leg => ({ ...difference, kind: kindOf(subject) })),
  );
  return Map.groupBy(legs, ({ path }) => path);
}

function kindOf(subject: string): Leg['kind'] {
  if (/^(commit( \((amend|initial)\))?|revert):/.test(subject)) return 'commit';
  return subject.startsWith('reset:') ? 'reset' : 'move';
}
