import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readText } from '#core/kernel/disk/checkout.ts';
import type { FileEdit } from './edits.ts';
import {
  batchScript,
  nodeScript,
  scriptIn,
  shellScript,
  signature,
  type LauncherForm,
} from './launcher-forms.ts';
import { hasPosixShell, isWindows } from './system-shell.ts';

export const launcherFolder = (): string => join(homedir(), '.local', 'bin');

const ownForm = isWindows ? batchScript : hasPosixShell ? shellScript : nodeScript;
/** A host on Windows runs its hooks in Git Bash if it finds that. */
const otherForms = isWindows ? [shellScript] : [];

const fileOf = ({ name }: LauncherForm): string => join(launcherFolder(), name);
export const launcherFile = (): string => fileOf(ownForm);

/** They serve every project, so removing Telar from one leaves them. One that an installer put there stays too. */
export function launchers(commandFile: string): [FileEdit, ...FileEdit[]] {
  const { TELAR_HOME } = process.env;
  const keptFile = (form: LauncherForm): FileEdit => {
    const script = scriptIn(form, process.execPath, commandFile, TELAR_HOME && form.homeLine(TELAR_HOME));
    return {
      path: fileOf(form),
      add: (text) => (text === '' || text.includes(signature) ? script : text),
      remove: (text) => text,
    };
  };
  return [keptFile(ownForm), ...otherForms.map(keptFile)];
}

/** An upgrade may move Telar or its Node, or change the script. A launcher that runs another copy is left alone. */
export async function mendLauncher(commandFile: string): Promise<void> {
  const outdated = [ownForm, ...otherForms].flatMap((form) => {
    const script = readText(fileOf(form));
    if (!script?.includes(signature)) return [];
    const homeLine = script.split(form.lineEnd).find((line) => /TELAR_HOME( \|\|)?=/.test(line));
    const current = scriptIn(form, process.execPath, commandFile, homeLine);
    const runsThisCopy = [process.execPath, commandFile].every((path) => script.includes(form.quoted(path)));
    return current === script ? [] : { file: fileOf(form), current, runsThisCopy };
  });
  if (outdated.some(({ runsThisCopy }) => !runsThisCopy) && (await launcherWorks())) return;
  for (const { file, current } of outdated) await writeFile(file, current);
}

function launcherWorks(): Promise<boolean> {
  // Only a shell can start a batch file.
  const program = isWindows ? `"${launcherFile()}"` : launcherFile();
  return promisify(execFile)(program, ['--version'], { shell: isWindows }).then(
    () => true,
    () => false,
  );
}
