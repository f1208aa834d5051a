import type { Stage } from '#core/dispatch/call.ts';
import { chosenProject, projectAt } from '#core/projects/locate.ts';
import type { ImportCounts, ImportInput, ImportReport } from '#shared/operations/imports.ts';
import { requirePath } from './files.ts';
import type { Destination } from './records.ts';
import { Slices } from './slices.ts';
import type { Format } from './source.ts';
import { Warnings, type Warn } from './warnings.ts';

export interface ImportJob {
  slices: Slices;
  destination: Destination;
  dryRun: boolean;
  warn: Warn;
}

type Run = (path: string, job: ImportJob) => Promise<ImportCounts>;

interface ImportHandler {
  prepare(stage: Stage, input: ImportInput): Promise<() => ImportReport>;
}

/** Runs one import at a time. Two at once would each find the same items missing, and create them twice. */
export class Importer {
  #last: Promise<unknown> = Promise.resolve();

  handler(format: Format, run: Run): ImportHandler {
    return {
      prepare: async (stage, input) => {
        const running = this.#last.then(() => runImport(stage, input, format, run));
        this.#last = Promise.allSettled([running]);
        const report = await running;
        return () => report;
      },
    };
  }
}

async function runImport(stage: Stage, input: ImportInput, format: Format, run: Run): Promise<ImportReport> {
  const { path, dryRun = false } = input;
  await requirePath(path);
  const project = stage.read(
    ({ db, place }) => chosenProject(db, place, input.project) ?? projectAt(db, path)?.id,
  );
  const warnings = new Warnings();
  const destination = { format, project: project ?? null };
  const counts = await run(path, { slices: new Slices(stage), destination, dryRun, warn: warnings.add });
  return { ...counts, warnings: warnings.list() };
}
