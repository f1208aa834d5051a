import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { importOperations } from '#shared/operations/upkeep/imports.ts';
import { readBacklog } from './formats/backlog.ts';
import { readBeads } from './formats/beads.ts';
import { readGitHub } from './formats/github.ts';
import type { Importer, RunImport } from './importer.ts';
import { backlog, beads, pointAtOldInstructions, type Tracker } from './old-instructions.ts';
import { importWork } from './pipeline.ts';
import type { Source } from './source.ts';
import type { Warn } from './warnings.ts';

export function importHandlers(importer: Importer): Handlers<typeof importOperations> {
  return {
    'import.beads': importer.handler('beads', workFrom(readBeads, beads)),
    'import.backlog': importer.handler('backlog', workFrom(readBacklog, backlog)),
    'import.github': importer.handler('github', workFrom(readGitHub)),
  };
}

function workFrom(read: (path: string, warn: Warn) => Promise<Source>, tracker?: Tracker): RunImport {
  return async (path, job) => {
    // First, because only the first warnings are shown.
    if (tracker) await pointAtOldInstructions(tracker, path, job.projectFolder, job.warn);
    return importWork(await read(path, job.warn), job);
  };
}
