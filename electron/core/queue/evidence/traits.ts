import { basename } from 'pathe';
import type { Traits } from '#core/code/changes/tool-calls.ts';
import { namesIn } from '#shared/commands/options.ts';
import type { SimpleCommand } from '#shared/commands/reading.ts';

const runners = namesIn(
  'pytest py.test unittest vitest jest mocha ava tap rspec phpunit pest ctest bats tox nox nextest t',
);
const launchers =
  namesIn(`npm pnpm yarn bun deno node tsx make just task rake gradle gradlew mvn mvnw cargo go dotnet swift
  mix playwright cypress python python3 uv poetry bundle ruby php composer flutter dart zig bazel turbo nx sh bash`);
const leadingWords = namesIn('run run-script exec clean manage.py artisan');
const testName = /(^|[/_:.-])(tests?|specs?|e2e)([_:.-]|$)/;

const namesTests = (word = ''): boolean => runners.includes(word) || testName.test(word);

function runsTests({
  effect,
  program: [name = '', ...subcommands],
  operands,
  scripts,
  argv,
}: SimpleCommand): boolean {
  if (effect === 'read' || argv.some((word) => /^--(help|version|list\w*|collect-only|no-run)$/.test(word)))
    return false;
  if (!launchers.includes(name)) return namesTests(basename(name));
  const module = argv[1] === '-m' ? argv[2] : undefined;
  const task =
    module ??
    [...subcommands, ...operands, ...scripts.map((script) => basename(script))].find(
      (word) => !leadingWords.includes(word),
    );
  return argv[1] === '--test' || namesTests(task);
}

/** A command line is judged by its tests, or else by its builds and lints, or else by the last thing that it does. */
export function traitsOf(steps: SimpleCommand[]): Traits {
  const tests = steps.filter(runsTests);
  const acting = steps.filter(({ effect }) => effect !== 'read');
  const decisive =
    [tests, acting.filter(({ routine }) => routine), acting.slice(-1)].find((some) => some.length > 0) ??
    steps.slice(-1);
  const later = acting.slice(acting.findLastIndex((step) => decisive.includes(step)) + 1);
  return {
    proof: tests.length > 0 ? 'test' : undefined,
    hidesOutcome: decisive.some(({ exitIsLost }) => exitIsLost),
    editsLast: later.some(({ effect, routine }) => effect === 'write' && !routine),
  };
}
