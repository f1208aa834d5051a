import pLimit from 'p-limit';
import { chosenProject, projectAt, requireProject } from '#core/identity/projects/locate.ts';
import { requirePath } from '#core/kernel/disk/user-file.ts';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import type { ImportCounts, ImportInput, ImportReport } from '#shared/operations/upkeep/imports.ts';
import { warned } from '#shared/wording.ts';
import type { Destination } from './records.ts';
import type { Format } from './source.ts';
import { Warnings, type Warn } from './warnings.ts';

export interface ImportJob {
  slices: Slices;
  destination: Destination;
  projectFolder?: string;
  dryRun: boolean;
  warn: Warn;
}

export type RunImport = (path: string, job: ImportJob) => Promise<ImportCounts>;

interface ImportHandler {
  prepare(stage: Stage, input: ImportInput): Promise<() => ImportReport>;
}

/** Runs one import at a time. Two at once would each find the same items missing, and create them twice. */
export class Importer {
  readonly inTurn = pLimit(1);

  handler(format: Format, run: RunImport): ImportHandler {
    return {
      prepare: async (stage, input) => {
        const report = await this.inTurn(() => runImport(stage, input, format, run));
        return () => report;
      },
    };
  }
}

async function runImport(
  stage: Stage,
  input: ImportInput,
  format: Format,
  run: RunImport,
): Promise<ImportReport> {
  const { path, dryRun = false } = input;
  await requirePath(path);
  const { project, folder } = stage.read(({ db, place }) => {
    const id = chosenProject(db, place, input.project) ?? projectAt(db, path)?.id;
    const ownFolder = id === place.project ? place.tree : undefined;
    return { project: id ?? null, folder: id && (ownFolder ?? requireProject(db, id).path) };
  });
  const warnings = new Warnings();
  const counts = await run(path, {
    slices: new Slices(stage),
    destination: { format, project },
    projectFolder: folder,
    dryRun,
    warn: warnings.add,
  });
  return { ...counts, ...warned(warnings.list()) };
}
