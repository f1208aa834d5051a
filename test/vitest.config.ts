import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const isLong = ({ moduleId }: TestSpecification) =>
  /\/(e2e|launches|replacement)\/|\/(faults|properties)\./.test(moduleId);

/** With no earlier run to go by, vitest starts the largest files first, and a short file of long tests would end alone. */
class LongFirst extends BaseSequencer {
  async sort(files: TestSpecification[]) {
    return (await super.sort(files)).toSorted((a, b) => Number(isLong(b)) - Number(isLong(a)));
  }
}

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
    sequence: { sequencer: LongFirst },
    // Node runs the sources as they are, as it does for the benchmarks.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    env: {
      NODE_COMPILE_CACHE: join(import.meta.dirname, '../node_modules/.cache/tests'),
      // To start git, a worker first copies the map of its memory. That stays short if what is freed is given back.
      GLIBC_TUNABLES: 'glibc.malloc.mmap_threshold=65536:glibc.malloc.trim_threshold=65536',
    },
    setupFiles: ['support/seed-properties.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
