import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { Importer } from '#core/upkeep/imports/importer.ts';
import type { exportOperations } from '#shared/operations/upkeep/exports.ts';
import { importExport, type ImportSite } from './import.ts';
import { writeExport } from './write.ts';

export function exportHandlers(site: ImportSite, importer: Importer): Handlers<typeof exportOperations> {
  return {
    'export.create': {
      async prepare(_stage, { path }) {
        const written = await site.backups.inTurn(() => writeExport(site.home, path));
        return (call) => {
          call.changed('exports');
          return written;
        };
      },
    },

    'import.telar': {
      async prepare(stage, input) {
        const report = await importer.inTurn(() => importExport(stage, site, input));
        return () => report;
      },
    },
  };
}
