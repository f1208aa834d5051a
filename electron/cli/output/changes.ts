import type { ChangedFile, WorkChanges } from '#shared/operations/code/changes.ts';
import type { Rewriting } from '#shared/operations/code/snapshots.ts';
import type { Reply } from '#shared/operations/index.ts';
import { columns } from './print.ts';
import { indent, lines, tableText, warningLines, type Texts } from './text.ts';

const unstoredTexts = {
  private: 'private',
  too_large: 'too large',
  unreadable: 'unreadable',
  repository: 'a repository',
};

function fileCells({
  status,
  path,
  from,
  added,
  removed,
  binary,
  unstored,
  sharedWith,
}: ChangedFile): string[] {
  const size = unstored
    ? `not stored: ${unstoredTexts[unstored]}`
    : binary
      ? 'binary'
      : `+${added} -${removed}`;
  return [
    status,
    size,
    `${from ? `${from} -> ` : ''}${path}${sharedWith ? ` (or by ${sharedWith.join(', ')})` : ''}`,
  ];
}

function placeText({ code, folder, branch }: WorkChanges): string {
  const where = [branch && ` on ${branch}`, folder && ` in ${folder}`].filter(Boolean).join('');
  return {
    none: 'These changes are no longer in any working tree or commit.',
    uncommitted: `Uncommitted${where}.`,
    unmerged: `Committed${where}, and not landed.`,
    landed: 'Landed.',
  }[code];
}

function rewritingText({ files, commits = [], snapshot, patch, warnings }: Rewriting): string {
  const changes = [...files, ...commits.map(({ kind, name }) => `${kind} ${name}`)];
  return lines(
    changes.length === 0
      ? 'There is nothing to change.'
      : `${patch === undefined ? 'Changed' : 'It would change'}:\n${indent(changes.join('\n'))}`,
    ...warningLines(warnings),
    snapshot && `To take this back: telar snapshot restore ${snapshot} --owner`,
    patch && `\n${patch.trimEnd()}`,
  );
}

function usageText({ snapshots, bytes, days, megabytes }: Reply<'snapshot.usage'>): string {
  return `${snapshots} snapshots take ${(bytes / 1e6).toFixed(1)} MB. They are kept for ${days} days, up to ${megabytes} MB.`;
}

export const changeTexts: Texts = {
  'work.changes': (changes) =>
    lines(
      changes.files.length === 0
        ? 'It has changed no file.'
        : `${columns(changes.files.map(fileCells))}\n${placeText(changes)}`,
      ...warningLines(changes.warnings),
    ),
  'work.diff': ({ patch }) => patch.trimEnd() || 'There is no difference.',
  'work.undo': rewritingText,
  'snapshot.restore': rewritingText,
  'snapshot.list': (page) =>
    tableText(page, 'There are no snapshots.', ({ id, at, reason, work = '', command, folder }) => [
      id,
      at,
      reason,
      work,
      command ?? folder,
    ]),
  'snapshot.usage': usageText,
  'snapshot.prune': usageText,
};
