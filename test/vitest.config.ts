import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    root: import.meta.dirname,
    projects: [
      { extends: true, test: { name: 'main', include: ['**/*.test.ts'], exclude: ['release/**'] } },
      { extends: true, test: { name: 'release', include: ['release/*.test.ts'], testTimeout: 600_000 } },
    ],
    setupFiles: ['support/seed-properties.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
