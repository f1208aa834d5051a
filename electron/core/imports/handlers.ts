import type { Handlers } from '#core/dispatch/call.ts';
import type { importOperations } from '#shared/operations/imports.ts';
import { readBeads } from './formats/beads.ts';
import type { Importer } from './importer.ts';
import { importWork } from './pipeline.ts';

export function importHandlers(importer: Importer): Handlers<typeof importOperations> {
  return {
    'import.beads': importer.handler('beads', async (path, job) =>
      importWork(await readBeads(path, job.warn), job),
    ),
  };
}
