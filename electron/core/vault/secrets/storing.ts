import type { Call } from '#core/kernel/dispatch/call.ts';
import { TelarError } from '#shared/errors.ts';
import { shortestMasked } from '#shared/limits.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import type { EnvFile } from './env-file.ts';
import { listOnResource } from './listing.ts';
import { findSecret, unsealValue, writeSecret } from './secrets.ts';
import type { Vault } from './vault.ts';

/** Returns its version. */
export function storeSecret(call: Call, vault: Vault, name: string, value: string): number {
  const version = writeSecret(call, vault.unlocked(call), name, value);
  vault.learn(value);
  return version;
}

export function warnIfShort(name: string, value: string): string[] {
  if (value.length >= shortestMasked.inLoom) return [];
  const where = value.length < shortestMasked.inOutput ? 'anywhere' : 'in cards and logs';
  return [`${name} is too short to be masked ${where}.`];
}

export function importSecrets(
  call: Call,
  vault: Vault,
  { values, warnings }: EnvFile,
  { path, secrets: names = [...values.keys()], resource, dryRun }: ValidInput<'secret.import'>,
): Output<'secret.import'> {
  const { vault: key, dataKey } = vault.unlocked(call);
  const report: Output<'secret.import'> = { added: [], rotated: [], unchanged: [], warnings: [...warnings] };
  if (values.size === 0) report.warnings.push(`${path} holds no NAME=value line.`);
  for (const name of new Set(names)) {
    const value = values.get(name);
    if (value === undefined)
      throw new TelarError(
        'not_found',
        `${path} gives no value for ${name}. Nothing was stored.`,
        'Try --dry-run.',
      );
    const stored = findSecret(call.db, key, name);
    const change =
      stored === undefined ? 'added' : unsealValue(dataKey, stored) === value ? 'unchanged' : 'rotated';
    report[change].push(name);
    report.warnings.push(...warnIfShort(name, value));
    if (!dryRun && change !== 'unchanged') storeSecret(call, vault, name, value);
  }
  if (!dryRun && resource !== undefined) listOnResource(call, resource, names);
  return report;
}
