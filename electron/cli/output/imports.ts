import type { ImportReport } from '#shared/operations/imports.ts';
import { lines, type Texts } from './text.ts';

// The wording is as true of a dry run as of a real one.
function reportText({ created, updated, unchanged, skipped, warnings }: ImportReport): string {
  return lines(
    `${created} new, ${updated} changed, ${unchanged} unchanged, ${skipped} skipped.`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  );
}

export const importTexts: Texts = {
  'import.beads': reportText,
};
