import { defineConfig, type OxlintOverride } from 'oxlint';
import { rooms } from './scripts/rooms.ts';

interface Ban {
  regex?: string;
  group?: string[];
  message: string;
  allowTypeImports?: boolean;
  importNames?: string[];
}

const folder = (...names: string[]): Ban => ({
  regex: `^#(${names.join('|')})/`,
  message: 'See the import table in docs/architecture.md.',
});
const climbing: Ban = {
  regex: '^(\\.\\./)+(shared|db|electron|core|cli|main|preload|renderer|test|scripts)/',
  message: 'Import across folders by subpath, such as #shared/errors.ts.',
};
const electron: Ban = { regex: '^electron($|/)', message: 'Only electron/main and preload know Electron.' };
const node: Ban = { regex: '^node:', message: 'This code runs in the sandboxed renderer.' };
const onlyZod: Ban = { regex: '^([^.z]|z[^o]|zod.)', message: 'shared/ imports zod and nothing else.' };
const onlyParsers: Ban = {
  regex: '^(node:|zod|#|\\.\\./(operations|cards|fields))',
  message: 'The command reader is pure, and the hook loads it without zod.',
};
const thinClient: Ban = {
  regex: '^(zod$|#shared/(operations|cards|fields))',
  message: 'The command starts on every tool call. It reads the manifest, and never loads zod.',
  allowTypeImports: true,
};

const unkeyed: Ban = {
  group: ['#shared/errors.ts'],
  importNames: ['PlainError'],
  message: 'The window shows what the core raises. Give TelarError a message of shared/messages.',
};
const catalogues: Ban = {
  regex: '^#shared/messages/',
  message: 'The command starts on every tool call, and never loads the catalogues. Raise a PlainError.',
};

const pure: Ban = {
  group: ['node:*', '#db/**', '#core/**', '../**', '!#core/oversight/approvals/outline.ts', '!../hints.ts'],
  message: 'A verdict depends on its facts alone. Gather what it needs in guard/facts.',
  allowTypeImports: true,
};

function restrict(files: string[], ...bans: Ban[]): OxlintOverride {
  const patterns = [climbing, folder('test'), ...bans];
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const roomOrder = rooms.map((room, position) => {
  const above: Ban = {
    regex: `^#core/(?:${rooms.slice(position + 1).join('|')})/`,
    message: `${room}/ imports only from the rooms below it, in scripts/rooms.ts. Move the code, or raise an Occasion.`,
  };
  const sideways: Ban = {
    regex: `^(\\.\\./)+(${rooms.join('|')})/`,
    message: 'Import from another room by its #core/ subpath.',
  };
  return restrict(
    [`electron/core/${room}/**`],
    folder('cli', 'renderer'),
    electron,
    above,
    sideways,
    unkeyed,
  );
});

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y', 'vitest'],
  options: { typeAware: true },
  categories: { correctness: 'error' },
  ignorePatterns: ['test/fixtures/**'],
  rules: {
    eqeqeq: 'error',
    'import/no-cycle': ['error', { ignoreTypes: false }],
    // Focus belongs in a dialog's first field, and no tag makes a virtual listbox or holds a block as a status.
    'jsx-a11y/no-autofocus': 'off',
    'jsx-a11y/prefer-tag-over-role': 'off',
    'react/no-danger': 'error',
    'react/rules-of-hooks': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/no-non-null-assertion': 'error',
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'unicorn/filename-case': ['error', { case: 'kebabCase' }],
    'unicorn/prefer-node-protocol': 'error',
    'vitest/valid-expect': ['error', { maxArgs: 2 }],
    'vitest/expect-expect': ['error', { assertFunctionNames: ['*.expect*', 'expect', 'expect*'] }],
  },
  overrides: [
    restrict(['shared/**'], onlyZod),
    restrict(['shared/commands/**'], onlyParsers),
    restrict(['db/**'], folder('core', 'cli', 'renderer'), electron, unkeyed),
    restrict(['electron/core/**'], folder('cli', 'renderer'), electron),
    ...roomOrder,
    restrict(['electron/core/guard/verdict/**'], pure),
    restrict(['electron/cli/**'], folder('db', 'core', 'renderer'), electron, thinClient, catalogues),
    restrict(['electron/cli/mcp/**'], folder('db', 'core', 'renderer'), electron),
    restrict(['electron/cli/load-core.ts'], folder('db', 'renderer'), electron),
    restrict(['electron/main/**', 'electron/preload/**'], folder('db', 'core', 'cli', 'renderer')),
    restrict(['electron/main/core-process.ts'], folder('db', 'cli', 'renderer')),
    restrict(['renderer/**'], folder('db', 'core', 'cli'), electron, node),
    // Tests take their fixtures apart, and are not annotated.
    {
      files: ['test/**'],
      rules: {
        'typescript/unbound-method': 'off',
        'typescript/no-misused-spread': 'off',
        'typescript/require-array-sort-compare': 'off',
      },
    },
    { files: ['test/**', '**/*.js'], rules: { 'typescript/explicit-function-return-type': 'off' } },
  ],
});
