import type { Output } from '#shared/operations/index.ts';
import type { Backup, Consequences } from '#shared/operations/upkeep/backups.ts';
import { lines, tableText, type Texts, warningLines } from './text.ts';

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

export function looserText({ looser }: Consequences): string | undefined {
  return looser && lines('Agents are less limited with it. It will:', ...looser.map((what) => `  ${what}`));
}

export function consequencesText(consequences: Consequences): string {
  return lines(
    looserText(consequences),
    ...(consequences.missingProjects ?? []).map(
      ({ id, name, path }) =>
        `${name} is not at ${path}. Say where it is now: telar project update ${id} --path FOLDER --owner`,
    ),
  );
}

function restorationText(restoration: Output<'backup.restore'>): string {
  const { restored, replaced, dryRun, lockedSecrets, localSecretMissing, warnings } = restoration;
  return lines(
    dryRun
      ? `${restored} can be restored. Nothing is changed yet.`
      : `Restored ${restored}. Its approvals are void. Sign in with the PIN that you have just given.`,
    replaced && `The loom that was here is kept as ${replaced}.`,
    consequencesText(restoration),
    lockedSecrets !== undefined &&
      `Secrets set aside: ${lockedSecrets}. The PIN or recovery key of their time brings them back: telar vault reclaim --owner`,
    localSecretMissing &&
      "The vault's local secret is not on this machine. The recovery key or the shares open it: telar recover",
    ...warningLines(warnings),
  );
}

export const backupTexts: Texts = {
  'backup.create': (backup) => `Wrote and verified ${backup.path} (${size(backup)}).`,
  'backup.list': listText,
  'backup.folder': listText,
  'backup.restore': restorationText,
  'backup.inherit': restorationText,
};
