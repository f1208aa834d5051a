import { availableParallelism } from 'node:os';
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
    setupFiles: ['support/seed-properties.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
