import type { Call, ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { TelarError } from '#shared/errors.ts';
import { shortestMasked } from '#shared/limits.ts';
import { isPlainSetting } from '#shared/masking/plain-settings.ts';
import { say } from '#shared/messages/say.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { type Message } from '#shared/wording.ts';
import type { EnvFile } from './env-file.ts';
import { KnownValues, isOrdinaryWord } from './known-values.ts';
import { listOnResource } from './listing.ts';
import { findSecret, unsealValue, writeSecret } from './secrets.ts';
import type { Vault } from './vault.ts';

/** Returns its version. */
export function storeSecret(call: Call, vault: Vault, name: string, value: string): number {
  const version = writeSecret(call, vault.unlocked(call), name, value);
  vault.known?.learn(name, value);
  return version;
}

/** Undefined if there is none, and empty if its row is damaged. */
export function storedValue(call: ReadCall, vault: Vault, name: string): string | undefined {
  const { vault: key, dataKey } = vault.unlocked(call);
  const stored = findSecret(call.db, key, name);
  return stored && (unsealValue(dataKey, stored) ?? '');
}

/** Says where masking falls short for a secret. */
export function maskingWarnings(name: string, value: string): Message[] {
  if (isPlainSetting(name, value)) return [say('vault.plainSetting', { name })];
  if (value.length < shortestMasked.inLoom) {
    const where =
      value.length < shortestMasked.inOutput ? say('vault.anywhere') : say('vault.inCardsAndLogs');
    return [say('vault.tooShortToMask', { name, where })];
  }
  return isOrdinaryWord(value) ? [say('vault.ordinaryWord', { name })] : [];
}

/** Also returns the values that it replaced. */
export async function importSecrets(
  stage: Stage,
  vault: Vault,
  { values, warnings }: EnvFile,
  { path, secrets: chosen, resource, dryRun }: ValidInput<'secret.import'>,
): Promise<{
  report: Omit<Output<'secret.import'>, 'warnings'>;
  warnings: Message[];
  replaced: KnownValues;
}> {
  stage.read((call) => vault.unlocked(call));
  const entries = [...new Set(chosen ?? values.keys())].map((name) => {
    const value = values.get(name);
    if (value !== undefined) return { name, value };
    const message = say('vault.envLacksName', { path, name });
    throw new TelarError('not_found', message, 'Try --dry-run.');
  });
  const names = entries.map(({ name }) => name);
  if (!dryRun && resource !== undefined) await stage.write((call) => listOnResource(call, resource, names));

  const report: Record<'added' | 'rotated' | 'unchanged' | 'plain', string[]> = {
    added: [],
    rotated: [],
    unchanged: [],
    plain: [],
  };
  if (values.size === 0) warnings.push(say('vault.envEmpty', { path }));
  if (!dryRun)
    await vault.known?.learnInSlices(
      stage,
      entries.map(({ name, value }) => [name, value]),
    );
  const formerValues = new Map<string, string>();
  await new Slices(stage).write(entries, (call, { name, value }) => {
    const former = storedValue(call, vault, name);
    report[former === undefined ? 'added' : former === value ? 'unchanged' : 'rotated'].push(name);
    if (isPlainSetting(name, value)) report.plain.push(name);
    else warnings.push(...maskingWarnings(name, value));
    if (dryRun || former === value) return;
    storeSecret(call, vault, name, value);
    formerValues.set(name, former ?? '');
  });
  const replaced = new KnownValues();
  await replaced.learnInSlices(stage, formerValues);
  return { report, warnings, replaced };
}
