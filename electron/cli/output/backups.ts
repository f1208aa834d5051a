import type { Output } from '#shared/operations/index.ts';
import type { Backup } from '#shared/operations/upkeep/backups.ts';
import { lines, tableText, type Texts } from './text.ts';

const size = ({ bytes }: Backup): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

function listText({ folder, items, problem }: Output<'backup.list'>): string {
  return lines(
    tableText({ items }, `There is no backup in ${folder} yet.`, (backup) => [
      backup.at.slice(0, 16),
      size(backup),
      backup.path,
    ]),
    problem && `Warning: ${problem}`,
  );
}

export const backupTexts: Texts = {
  'backup.create': (backup) => `Wrote and verified ${backup.path} (${size(backup)}).`,
  'backup.list': listText,
  'backup.folder': listText,
  'backup.restore': ({ restored, replaced }) =>
    lines(
      `Restored ${restored}. Its approvals are void, and its PIN is the one that it had then.`,
      replaced && `The loom that was here is kept as ${replaced}.`,
    ),
};
