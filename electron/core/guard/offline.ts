import { homedir } from 'node:os';
import { defaultPolicy } from '#core/identity/policy/policy.ts';
import { findCheckout, realPath } from '#core/kernel/disk/checkout.ts';
import { defaultLevel } from '#core/oversight/agents/autonomy.ts';
import { shellAt } from '#core/oversight/approvals/binding.ts';
import { readCommand } from '#shared/commands/read-command.ts';
import { passesWithoutCore, type Reading } from '#shared/commands/reading.ts';
import { configFolder, dataFolder } from '#shared/folders.ts';
import { toolPrefix } from '#shared/tools.ts';
import { survey, type Attempted } from './facts/survey.ts';

export { inBash } from './facts/powershell.ts';

/**
 * What the hook lets pass when no core can be had: reading on this machine, and the commands that get one back.
 * A PowerShell command has to go through `inBash` first.
 */
export function passesOffline(question: Attempted, folder: string): boolean {
  if (question.tool !== undefined) return question.tool.startsWith(toolPrefix);
  if (question.url !== undefined || question.shell === 'powershell') return false;
  const machine = { platform: process.platform, env: process.env, userHome: homedir() };
  const cwd = realPath(question.cwd ?? folder);
  const folders = { dataFolder: dataFolder(machine), configFolder: configFolder(machine) };
  if (
    question.command !== undefined &&
    !isLocalRead(readCommand(question.command, shellAt(cwd, folders.dataFolder)))
  ) {
    return false;
  }
  const tree = findCheckout(cwd)?.tree;
  const { effect, forbidden, risks } = survey(question, {
    ...folders,
    cwd,
    tree,
    policy: defaultPolicy,
    production: [],
    level: defaultLevel,
  });
  return effect === 'read' && forbidden.length + risks.length === 0;
}

/** Only the loom knows which addresses are production, where a read needs approval too. */
function isLocalRead(reading: Reading): boolean {
  return (
    passesWithoutCore(reading) &&
    reading.steps.every((step) => step.telar !== undefined || step.addresses === '')
  );
}
