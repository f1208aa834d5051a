import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openShop } from './shop.ts';

const scripts = {
  test: 'vitest run',
  lint: 'eslint . && npm run typecheck',
  typecheck: 'tsc --noEmit',
  build: 'rm -rf dist && node scripts/build.js',
  start: 'node server.js',
  'lint:all': 'eslint --fix .',
  'build:site': 'vite build && git push',
  'build:docs': 'vite build && wrangler deploy',
  'build:hooks': 'cp a .claude/settings.json',
  'build:home': 'cp a ~/a',
  'test:env': 'cat .env',
  'test:live': 'psql -h db.shop.test -f seed.sql',
  'test:fresh': 'dropdb shop && vitest',
};

async function openProject(files = {}) {
  const shop = await openShop();
  const all = {
    'package.json': JSON.stringify({ scripts }),
    Makefile: 'test:\n\tpytest\ncheck:\n\t./deploy.sh\n',
    ...files,
  };
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(shop.folder, path)), { recursive: true });
    writeFileSync(join(shop.folder, path), text);
  }
  async function expectAll(questions, codes) {
    for (const question of questions)
      expect.soft(await shop.ask(question), JSON.stringify(question)).toEqual(codes);
  }
  return { ...shop, expectAll };
}

const routine = [
  'git fetch',
  'git fetch --prune origin main && git status',
  'npm test',
  'CI=1 npm test -- api 2>&1 | tail -20',
  'npm run lint',
  'pnpm build',
  'yarn typecheck',
  'bun test',
  'make test',
  'cargo test --release',
  'go test ./...',
  'cd api && pytest -x -k refunds',
  'python3 -m pytest',
  'uv run pytest',
  'npx tsc --noEmit',
  'node_modules/.bin/vitest run',
  { tool: 'mcp__tracker__get_issue', args: { id: 7 } },
  { tool: 'mcp__slack__slack_list_channels' },
  { tool: 'mcp__wiki__searchPages', args: { text: 'refunds' } },
];

test('tests, builds, fetches and look-ups need no work, open none, and stop at a pause', async () => {
  const { expectAll, loom, project, agent } = await openProject();
  await expectAll(routine, []);
  await loom.owner('policy.set', { project, guard: 'assist' });
  await expectAll(routine, []);
  expect((await agent('node.list', { type: 'work' })).items).toEqual([]);
  await loom.owner('agent.pause', {});
  await expectAll(routine, ['paused']);
});

test('what only looks like them still needs work', async () => {
  const { expectAll } = await openProject();
  await expectAll(
    [
      'git fetch origin main:main',
      'git fetch --upload-pack=./x',
      'git -c remote.origin.fetch=a:b fetch',
      'git fetch origin $REF',
      'npm test > out.txt',
      'npm test && touch a',
      'npm start',
      'npm run lint -- --fix',
      'npx jest -u',
      'npx -p other tsc',
      'npx cowsay',
      'sudo make test',
      'make test install',
      'PATH=./bin npm test',
      './pytest',
      'cd /srv/other && npm test',
      'go build -o api/a.ts',
      'telar run -- npm test',
      ...['lint:all', 'build:site', 'build:docs', 'build:hooks', 'build:home', 'test:env'].map(
        (name) => `npm run ${name}`,
      ),
      ...['get_or_create_user', 'mark_read', 'search_replace', 'query'].map((name) => ({
        tool: `mcp__crm__${name}`,
      })),
      { tool: 'ReadEverything' },
    ],
    ['no_work'],
  );
});

test('production and destruction inside them need approval', async () => {
  const { expectAll, startOnProduction } = await openProject();
  const risky = [
    'npm run test:live',
    'npm run test:fresh',
    'make check',
    { tool: 'mcp__sql__list_tables', args: { host: 'db.shop.test' } },
  ];
  await expectAll(risky, ['no_work']);
  await startOnProduction();
  await expectAll(risky, ['approval_required']);
});

test('a search is refused only when it would find something in a private file', async () => {
  const { expectAll, agent } = await openProject({
    'api/deep/.env': `TOKEN=hunter2\nPAD=${'a'.repeat(60)}\n`,
  });
  await expectAll(
    [
      'grep -rn refund .',
      'grep -r key',
      String.raw`grep -rn 'refund\|charge(' -A3 .`,
      String.raw`grep -rniE '^(class|def) \w+[[:space:]]' .`,
      "grep -rF '.*' .",
      "grep -r 'KEY|x' .",
      'rg --hidden -e refund -e charge',
    ],
    [],
  );
  await expectAll(
    [
      'grep -ri key',
      'grep -r hunter .',
      "grep -r '' .",
      String.raw`grep -r 'refund\|TOK' .`,
      String.raw`grep -r '\<h[[:alpha:]]\+[0-9]$' .`,
      "grep -rE 'refund|K.Y' .",
      'grep -r -e refund -e KEY .',
      'grep -rv refund .',
      'grep -r "$WORD" .',
      'grep -r -f words.txt .',
      "grep -rP '(?i)key' .",
      String.raw`rg --hidden '\x4bEY'`,
      'rg --hidden --passthru refund',
      'grep -r refund .env',
      "grep -rE '(a+)+b' .",
    ],
    ['outside_authority'],
  );
  expect(JSON.stringify(await agent('guard.check', { command: 'grep -r TOKEN .' }))).not.toContain('hunter2');
});

test('to load .env into a command is not to print it', async () => {
  const { expectAll, start, folder, loom, project } = await openProject({ 'id.pem': 'x' });
  await loom.owner('policy.set', { project, private: ['.env', '*.pem'] });
  symlinkSync('id.pem', join(folder, 'key.env'));
  await start();
  await expectAll(
    [
      'source .env && npm start',
      'set -a; . ./.env; set +a; node server.js; echo $?',
      'dotenv -- npm start',
      'node --env-file=.env server.js $PORT',
      'docker run --env-file .env shop',
    ],
    [],
  );
  await expectAll(
    [
      ...[
        'env',
        'env | sort',
        'printenv KEY',
        'echo $KEY',
        'echo "${KEY:0:9}"',
        'set',
        'export -p',
        'npm run env',
      ].map((shows) => `source .env && npm start && ${shows}`),
      'source .env',
      'set -x; source .env; npm start',
      `source .env && python3 -c 'import os; print(os.getenv("KEY"))'`,
      'source id.pem && npm start',
      'source key.env && npm start',
      'dotenv -- env',
      'dotenv -p KEY',
      `dotenv -e .env -- sh -c 'echo $KEY'`,
      'node --env-file=.env -p process.env',
      'docker run --env-file .env shop printenv',
    ],
    ['outside_authority'],
  );
});

test('a patch that comes as a command writes the files in its headers', async () => {
  const { expectAll, loom, folder, start } = await openProject();
  const patch = (start, header) =>
    `${start} <<'EOF'\n*** Begin Patch\n*** ${header}\n+db.shop.test\n*** End Patch\nEOF`;
  await expectAll([patch('apply_patch', 'Add File: web/c.ts')], ['no_work']);
  await start({ paths: ['api/**'] }, loom.agent('b', folder));
  await start();
  await expectAll([patch('apply_patch', 'Add File: web/c.ts')], []);
  await expectAll(
    [
      patch('cd api && applypatch', 'Update File: a.ts'),
      patch('apply_patch', 'Update File: web/b.ts\n*** Move to: api/b.ts'),
      `apply_patch '*** Begin Patch\n*** Delete File: api/a.ts\n*** End Patch'`,
    ],
    ['path_taken'],
  );
});

test("every host's hook settings are the owner's", async () => {
  const { expectAll, start } = await openProject({
    '.opencode/plugins/telar.js': '',
    '.github/hooks/telar.json': '',
  });
  await start();
  const files = `.gemini/settings.json .gemini/trustedFolders.json .cursor/hooks.json .github/hooks/telar.json
    .copilot/hooks/any.json .opencode/plugins/telar.js .config/opencode/plugins/telar.js .codex/config.toml .codex/hooks.json`;
  await expectAll(
    [
      ...files.split(/\s+/).flatMap((path) => [{ path }, `echo x > ~/${path}`]),
      'mv .opencode old',
      'mv .github/hooks old',
      'mv .github old',
    ],
    ['outside_authority'],
  );
  await expectAll([{ path: '.github/workflows/ci.yml' }, { path: '.opencode/plugins/mine.js' }], []);
});
