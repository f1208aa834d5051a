import { namesIn, type Names } from './options.ts';
import { lookUp } from './programs/index.ts';
import { servicePrograms } from './programs/services.ts';
import type { SimpleCommand } from './reading.ts';

// Testing, building, linting and fetching do more than read, and still change nothing that anybody wrote.

/** `words` are a program's subcommands and operands. */
type Test = (words: string[], step: SimpleCommand) => boolean;

const checkers =
  'pytest py.test vitest jest mocha rspec phpunit ctest tsc vue-tsc mypy pyright eslint oxlint stylelint flake8 pylint rubocop';
const routineName = /^(tests?|build|compile|lint|check|type-?check|types|vet)([:_-]|$)/;
const shipping =
  /(^|[:_-])(fix|format|write|update|deploy|publish|release|push|upload|install|migrate)([:_-]|$)/;
const rewriting = /^--(fix|write|apply|update|snapshot-update|bless|auto-?correct|add-noqa|init)/;
/** Options that choose where the output goes, or name another program to run. */
const redirecting =
  /^(-[oOuaAE]$|--?(out(?!put-(format|on))|basetemp|junit|target-dir|(tool)?exec|vettool|eval|script-shell|node-options|\w+profile))/;

const isRoutineTask = (name = ''): boolean => routineName.test(name) && !shipping.test(name);
const verbs =
  (names: Names): Test =>
  ([verb = '']) =>
    namesIn(names).includes(verb);

const tests: Record<Names, Test> = {
  [checkers]: () => true,
  'npm pnpm yarn bun': ([first = '', second]) =>
    /^run(-script)?$/.test(first)
      ? isRoutineTask(second)
      : isRoutineTask(first) || first === 't' || namesIn(checkers).includes(first),
  'make just': (goals) =>
    goals.length > 0 && goals.every((goal) => isRoutineTask(goal) && !goal.includes('=')),
  'gradle gradlew mvn mvnw': (goals) => goals.length > 0 && goals.every((goal) => isRoutineTask(goal)),
  cargo: (words, step) =>
    !step.options.includes('--config') &&
    (words[0] === 'fmt'
      ? step.argv.includes('--check')
      : verbs('test build check clippy nextest')(words, step)),
  'go dotnet swift deno mix': verbs('test build vet check lint compile'),
  'ruff biome golangci-lint playwright': verbs('check lint run test'),
  'prettier black isort rustfmt oxfmt': (_, { options }) => options.includes('--check'),
  'python python3': (_, { argv: [, option, module = ''] }) =>
    option === '-m' && (module === 'unittest' || namesIn(checkers).includes(module)),
  node: (_, { argv }) => argv[1] === '--test',
};

const fetchOptions = namesIn(
  '--all --prune -p --tags -t --no-tags -n --quiet -q --verbose -v --depth --deepen --unshallow --dry-run --multiple',
);

/** A refspec with a colon names a local ref to write, and so may a setting given with `-c`. */
function onlyFetches({ program, options, operands }: SimpleCommand): boolean {
  return (
    program[1] === 'fetch' &&
    options.every((option) => option === '-C' || fetchOptions.includes(option)) &&
    operands.every((operand) => !operand.includes(':') && operand !== 'tag')
  );
}

/** By its words alone. What a script goes on to run takes the disk. */
export function looksRoutine(step: SimpleCommand): boolean {
  const [name = '', ...subcommands] = step.program;
  if (name === 'git') return onlyFetches(step);
  if (step.writes.length > 0 || step.argv.some((word) => rewriting.test(word) || redirecting.test(word)))
    return false;
  return lookUp(tests, name)?.([...subcommands, ...step.operands], step) ?? false;
}

/** Whether a test or a build script may hold this step: it ships nothing, and edits no file in place. */
export function fitsInRoutine(step: SimpleCommand): boolean {
  const { effect, program, operands, argv, reads, writes } = step;
  const [name = ''] = program;
  if (step.telar !== undefined) return step.telar === 'offline';
  if (effect === 'read' || step.routine) return true;
  const reachesOut =
    /^(git|gh|glab|ssh|scp|rsync)$/.test(name) || step.remote.length > 0 || lookUp(servicePrograms, name);
  const ships = [...program, operands[0] ?? ''].some((word) =>
    shipping.test(word.replace(/^.*\/|\.\w+$/g, '')),
  );
  const edits =
    argv.some((word) => rewriting.test(word)) ||
    writes.some(({ path }) => reads.some((read) => read.path === path));
  return !reachesOut && !ships && !edits;
}
