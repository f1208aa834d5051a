import { normalize } from 'pathe';
import { parse } from 'unbash';
import { assertCheckable, assertParsable, ReadingAllowance, TooLarge } from './budget.ts';
import { settleSourced } from './env-files.ts';
import type { ShellPlace, Reading } from './reading.ts';
import type { Shell } from './shell.ts';
import { walk } from './walk.ts';

/** Says what a shell command would do, from its text alone. It answers for any text. */
export function readCommand(command: string, place: ShellPlace): Reading {
  const shell: Shell = {
    place,
    reading: { steps: [], identity: [] },
    budget: new ReadingAllowance(),
    joint: [],
    showings: 0,
    functions: new Map(),
    walk: (node, scope, input) => shell.budget.descend(() => walk(shell, node, scope, input)),
    evaluate(source, scope, input) {
      assertParsable(source);
      shell.budget.spend(source.length * 2);
      return shell.walk(parse(source), scope, input);
    },
  };
  try {
    shell.evaluate(command, {
      folders: [normalize(place.cwd)],
      lost: false,
      previous: [],
      variables: new Map(),
      exported: new Set(),
      wrappers: [],
      repeats: false,
    });
    settleSourced(shell);
    assertCheckable(shell.reading.steps);
    return shell.reading;
  } catch (error) {
    // A RangeError is the stack running out, on nesting that has no brackets to count.
    if (error instanceof TooLarge || error instanceof RangeError)
      return { steps: [], identity: [], problem: 'size' };
    throw error;
  }
}
