import type { ImportReport } from '#shared/operations/upkeep/imports.ts';
import { lines, tableText, type Texts } from './text.ts';

// The wording is as true of a dry run as of a real one.
function reportText({ created, updated, unchanged, skipped, warnings }: ImportReport): string {
  return lines(
    `${created} new, ${updated} changed, ${unchanged} unchanged, ${skipped} skipped.`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  );
}

export const importTexts: Texts = {
  'import.beads': reportText,
  'import.backlog': reportText,
  'import.github': reportText,
  'import.rules': reportText,
  'import.telar': reportText,
  'export.create': ({ path, nodes }) => `Wrote ${nodes} nodes to ${path}.`,
  'rule.proposed': (page) =>
    tableText(page, 'No rule is proposed.', ({ id, version, verification, source = '', title }) => [
      id,
      `v${version}`,
      verification ? 'verifiable' : 'no verification',
      source,
      title,
    ]),
  'rule.accept': ({ accepted }) => `Accepted ${accepted.join(', ')}.`,
  'rule.reject': ({ rejected }) => `Rejected ${rejected.join(', ')}.`,
};
