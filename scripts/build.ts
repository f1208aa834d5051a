import react from '@vitejs/plugin-react';
import { hash } from 'node:crypto';
import { chmodSync, existsSync, globSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { build, createServer, type InlineConfig } from 'vite';
import packageJson from '../package.json' with { type: 'json' };

/** Written last, so its date is that of the last whole build. It is left out of packages. */
const buildRecord = 'dist/build.json';
const sources = ['{shared,db,electron,renderer,scripts}/**/*.*', 'package.json', 'package-lock.json'];

/** Tells apart two builds of one version, so that a command notices a core that was left running from before. */
function sourceDigest(): string {
  const files = globSync('{shared,db,electron}/**/*.ts').sort();
  return hash('sha256', files.map((file) => readFileSync(file, 'utf8')).join('\0')).slice(0, 8);
}

const common = {
  configFile: false,
  logLevel: 'warn',
  define: {
    TELAR_VERSION: JSON.stringify(packageJson.version),
    TELAR_SOURCES: JSON.stringify(sourceDigest()),
  },
} satisfies InlineConfig;

const renderer: InlineConfig = {
  ...common,
  root: 'renderer',
  base: './',
  plugins: [react()],
  // The content security policy allows no font from a data: URL, so no asset is inlined.
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      // The graph library brings a directive for the React Compiler, which this build does not use.
      checks: { moduleLevelDirective: false },
      // Each file is a request that the main process answers, so all that the sign-in needs is in one.
      output: { charset: 'ascii', codeSplitting: { groups: [{ name: 'sign-in', tags: ['$initial'] }] } },
      // The diff library can load a second highlighter and catalogues of themes. The window never asks for them.
      external: [/^shiki(\/|$)/, '@pierre/theming/themes', '@pierre/highlights/themes/loader'],
    },
  },
};

/**
 * Each file adds to the command's start. So what every run needs, the hook included, is in one, and all that a
 * call of the queue needs besides is in one more.
 */
const commandChunks = {
  groups: [
    { name: 'start', tags: ['$initial' as const] },
    { name: 'operation', test: /commands[\\/]operation\.ts/ },
  ],
};

/** Everything is bundled but Electron and the package's dependencies, which bring binaries of their own. */
function forNode(
  folder: string,
  input: Record<string, string>,
  codeSplitting?: typeof commandChunks,
): InlineConfig {
  return {
    ...common,
    ssr: { noExternal: true, external: ['electron', ...Object.keys(packageJson.dependencies)] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: `dist/${folder}`,
      rolldownOptions: {
        input,
        output: {
          // Less text is a faster start for the command. Names stay, so that a stack trace can be read.
          minify: { mangle: false },
          // One other character would make V8 hold the whole file at two bytes a character.
          charset: 'ascii',
          // Node starts it faster than a module.
          format: 'cjs',
          codeSplitting,
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name].cjs',
        },
      },
    },
  };
}

export async function buildAll(): Promise<void> {
  const { describeOperations } = await import('#shared/describe-operations.ts');
  const described = Object.entries(describeOperations()).map(
    ([name, each]) => `${name}\t${JSON.stringify(each)}\n`,
  );
  const main = { main: 'electron/main/main.ts', 'core-process': 'electron/main/core-process.ts' };
  await build(forNode('cli', { telar: 'electron/cli/telar.ts' }, commandChunks));
  writeFileSync('dist/cli/operations.tsv', `\n${described.join('')}`);
  await build(forNode('client', { index: 'electron/cli/client/index.ts' }));
  writeFileSync(packageJson.exports.types, await (await import('./client-types.ts')).clientTypes());
  await build(forNode('main', main));
  await build(forNode('preload', { preload: 'electron/preload/preload.ts' }));
  await build(renderer);
  chmodSync(packageJson.bin.telar, 0o755);
  writeFileSync(buildRecord, JSON.stringify({ node: process.execPath }));
}

export async function buildIfStale(): Promise<void> {
  const builtAt = existsSync(buildRecord) ? statSync(buildRecord).mtimeMs : 0;
  if (globSync(sources).some((file) => statSync(file).mtimeMs > builtAt)) await buildAll();
}

export async function serveRenderer(): Promise<{ url: string | undefined; close: () => Promise<void> }> {
  const server = await createServer({ ...renderer, server: { host: '127.0.0.1' } });
  await server.listen();
  return { url: server.resolvedUrls?.local[0], close: () => server.close() };
}
