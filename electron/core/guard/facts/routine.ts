import { shellAt } from '#core/oversight/approvals/binding.ts';
import { reachedBy } from '#core/oversight/approvals/reached.ts';
import { destructionBy } from '#shared/commands/destructive.ts';
import { namesIn } from '#shared/commands/options.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import type { Reading, SimpleCommand } from '#shared/commands/reading.ts';
import { fitsInRoutine } from '#shared/commands/routine.ts';
import { diskFor } from './destruction.ts';
import { isDisposable, resolveLinks } from './paths.ts';
import type { Surroundings } from './risks.ts';

const lookingUp = namesIn('get list search read find fetch view show describe lookup count');
const changing = namesIn(
  'and or then create update delete remove write set send replace drop exec execute sql apply reset clear',
);

/** `get_issue`, `listPages` or, after the server's own name, `slack_list_channels`. Not `get_or_create` or `mark_read`. */
export function onlyLooksUp(tool: string): boolean {
  const [, server = '', name = ''] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? [];
  const wordsOf = (text: string): string[] =>
    text.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const words = wordsOf(name);
  const verb = words.find((word) => lookingUp.includes(word) || ![...wordsOf(server), 'web'].includes(word));
  return lookingUp.includes(verb ?? '') && !words.some((word) => changing.includes(word));
}

/** What a command's scripts go on to run, if it and they only test, build, lint or fetch in this working tree. */
export function routineReach({ steps, problem }: Reading, around: Surroundings): SimpleCommand[] | undefined {
  const { tree, policy } = around;
  const acting = steps.filter(({ effect }) => effect !== 'read');
  const isHere = ({ actsIn, cwd }: SimpleCommand): boolean => {
    const folder = actsIn ?? cwd;
    return tree !== undefined && folder !== undefined && pathBelow(tree, resolveLinks(folder)) !== undefined;
  };
  if (problem || acting.length === 0 || !acting.every((step) => step.routine && !step.run && isHere(step)))
    return undefined;
  const reached = acting.flatMap((step) => reachedBy(step, shellAt(around.cwd, around.dataFolder)).steps);
  const disk = diskFor(reached, tree);
  const isHarmless = (step: SimpleCommand): boolean =>
    fitsInRoutine(step) &&
    step.writes.every((target) => target.unknown !== 'start' && isDisposable(target, tree)) &&
    !destructionBy(step, policy, disk);
  return reached.every(isHarmless) ? reached : undefined;
}
