import type { ProposedRule } from '#shared/operations/upkeep/harvest.ts';
import type { ImportReport } from '#shared/operations/upkeep/imports.ts';
import { reachOf } from '#shared/rule-reach.ts';
import { consequencesText } from './backups.ts';
import {
  fieldsText,
  indent,
  lines,
  listText,
  summaryCells,
  tableText,
  type Texts,
  warningLines,
} from './text.ts';

// The wording is as true of a dry run as of a real one.
function reportText({ created, updated, unchanged, skipped, warnings }: ImportReport): string {
  return lines(
    `${created} new, ${updated} changed, ${unchanged} unchanged, ${skipped} skipped.`,
    ...warningLines(warnings),
  );
}

function ruleText(rule: ProposedRule, standing: string): string {
  const {
    id,
    title,
    source,
    topic,
    body,
    why,
    verification,
    check,
    paths = [],
    governs = [],
    replaces,
    confidential,
  } = rule;
  const work = `work in ${rule.project ?? 'every project'}`;
  const reach = {
    all: rule.always || rule.status === 'proposed' ? `all ${work}` : 'nothing, until it is linked',
    paths: `${work} that touches ${paths.join(', ')}`,
    linked: `what is linked to it: ${governs.join(', ')}`,
  }[reachOf(rule)];
  const fields = {
    source,
    topic,
    body,
    why,
    verification: verification ?? 'none yet',
    check,
    replaces,
    confidential,
  };
  return lines(`${id}  ${standing}  ${title}`, indent(fieldsText({ ...fields, 'applies to': reach })));
}

export const importTexts: Texts = {
  'import.piles': (page) =>
    lines(
      Object.entries(page.totals)
        .map(([pile, count]) => `${count} ${pile}`)
        .join(', '),
      tableText(page, 'This pile is empty.', (work) => summaryCells(work, work.updatedAt.slice(0, 10))),
    ),
  'import.beads': reportText,
  'import.backlog': reportText,
  'import.github': reportText,
  'import.rules': reportText,
  'import.telar': (report) => lines(reportText(report), consequencesText(report)),
  'export.create': ({ path, nodes }) => `Wrote ${nodes} cards to ${path}.`,
  'rule.proposed': (page) =>
    listText(page, 'No rule is proposed.', (rules) =>
      lines(...rules.map((rule) => ruleText(rule, `v${rule.version}  ${rule.digest}`))),
    ),
  'rule.accept': ({ accepted, rules = [] }) =>
    lines(`Accepted ${accepted.join(', ')}.`, ...rules.map((rule) => ruleText(rule, 'in force'))),
  'rule.reject': ({ rejected }) => `Rejected ${rejected.join(', ')}.`,
};
