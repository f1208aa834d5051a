import { join } from 'node:path';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { Importer } from '#core/upkeep/imports/importer.ts';
import { openSnapshot } from '#db/open.ts';
import { dataFiles } from '#shared/folders.ts';
import type { exportOperations } from '#shared/operations/upkeep/exports.ts';
import { importExport } from './import.ts';
import { writeExport } from './write.ts';

export function exportHandlers(home: string, importer: Importer): Handlers<typeof exportOperations> {
  return {
    'export.create': {
      async prepare(_stage, { path }) {
        const snapshot = openSnapshot(join(home, dataFiles.database));
        const written = await writeExport(snapshot, path).finally(() => snapshot.close());
        return (call) => {
          call.changed('exports');
          return written;
        };
      },
    },

    'import.telar': {
      async prepare(stage, input) {
        const report = await importer.inTurn(() => importExport(stage, input));
        return () => report;
      },
    },
  };
}
