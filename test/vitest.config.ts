import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['**/*.test.ts'], exclude: ['release/**', 'hosts/real/**'] },
      },
      { extends: true, test: { name: 'hosts', include: ['hosts/real/*.test.ts'] } },
      { extends: true, test: { name: 'release', include: ['release/*.test.ts'], testTimeout: 600_000 } },
    ],
    // Many tests wait on other processes, so there are more workers than cores.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    // Node runs the sources as they are, as it does for the benchmarks.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    env: {
      NODE_COMPILE_CACHE: join(import.meta.dirname, '../node_modules/.cache/tests'),
      // To start git, a worker first copies the map of its memory, which is short when the pages are large.
      GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1',
    },
    setupFiles: ['support/seed-properties.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
