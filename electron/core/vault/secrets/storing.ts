import type { Call, ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { TelarError } from '#shared/errors.ts';
import { shortestMasked } from '#shared/limits.ts';
import { isPlainSetting } from '#shared/masking/plain-settings.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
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
export function maskingWarnings(name: string, value: string): string[] {
  if (isPlainSetting(name, value))
    return [
      `${name} looks like a plain setting, so it is not masked. A name that ends in _SECRET always is.`,
    ];
  if (value.length < shortestMasked.inLoom) {
    const where = value.length < shortestMasked.inOutput ? 'anywhere' : 'in cards and logs';
    return [`${name} is too short to be masked ${where}.`];
  }
  return isOrdinaryWord(value)
    ? [`${name} could be an ordinary word, so text that is already stored loses it only if you redact it.`]
    : [];
}

/** Also returns the values that it replaced. */
export async function importSecrets(
  stage: Stage,
  vault: Vault,
  { values, warnings }: EnvFile,
  { path, secrets: chosen, resource, dryRun }: ValidInput<'secret.import'>,
): Promise<{ report: Output<'secret.import'>; replaced: KnownValues }> {
  stage.read((call) => vault.unlocked(call));
  const entries = [...new Set(chosen ?? values.keys())].map((name) => {
    const value = values.get(name);
    if (value !== undefined) return { name, value };
    const message = `${path} gives no value for ${name}. Nothing was stored.`;
    throw new TelarError('not_found', message, 'Try --dry-run.');
  });
  const names = entries.map(({ name }) => name);
  if (!dryRun && resource !== undefined) await stage.write((call) => listOnResource(call, resource, names));

  const report: Output<'secret.import'> = { added: [], rotated: [], unchanged: [], plain: [], warnings };
  if (values.size === 0) warnings.push(`${path} holds no NAME=value line.`);
  const replaced = new KnownValues();
  await new Slices(stage).write(entries, (call, { name, value }) => {
    const former = storedValue(call, vault, name);
    report[former === undefined ? 'added' : former === value ? 'unchanged' : 'rotated'].push(name);
    if (isPlainSetting(name, value)) report.plain.push(name);
    else warnings.push(...maskingWarnings(name, value));
    if (dryRun || former === value) return;
    storeSecret(call, vault, name, value);
    replaced.learn(name, former ?? '');
  });
  return { report, replaced };
}
