import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { importOperations } from '#shared/operations/upkeep/imports.ts';
import type { Importer, RunImport } from './importer.ts';
import { backlog, beads, pointAtOldInstructions, type Tracker } from './old-instructions.ts';
import { importWork } from './pipeline.ts';
import type { Source } from './source.ts';
import type { Warn } from './warnings.ts';

type Read = (path: string, warn: Warn) => Promise<Source>;

/** A format is loaded when it is asked for, since its parser would slow the core's start. */
const readers = {
  beads: async () => (await import('./formats/beads.ts')).readBeads,
  backlog: async () => (await import('./formats/backlog.ts')).readBacklog,
  github: async () => (await import('./formats/github.ts')).readGitHub,
};

export function importHandlers(importer: Importer): Handlers<typeof importOperations> {
  return {
    'import.beads': importer.handler('beads', workFrom(readers.beads, beads)),
    'import.backlog': importer.handler('backlog', workFrom(readers.backlog, backlog)),
    'import.github': importer.handler('github', workFrom(readers.github)),
  };
}

function workFrom(loadReader: () => Promise<Read>, tracker?: Tracker): RunImport {
  return async (path, job) => {
    // First, because only the first warnings are shown.
    if (tracker) await pointAtOldInstructions(tracker, path, job.projectFolder, job.warn);
    const read = await loadReader();
    return importWork(await read(path, job.warn), job);
  };
}
