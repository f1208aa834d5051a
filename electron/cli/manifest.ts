import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { OperationDescription } from '#shared/describe-operations.ts';
import { commandFile } from './client/package.ts';

let described: string | undefined;

/** The contracts as the build described them, a line each. Loading the contracts themselves would double the start. */
const manifest = (): string =>
  (described ??= readFileSync(join(dirname(commandFile), 'operations.tsv'), 'utf8'));

export function operationNames(): string[] {
  return manifest().match(/^[\w.]+(?=\t)/gm) ?? [];
}

export function findOperation(name: string): OperationDescription | undefined {
  const line = manifest()
    .split('\n')
    .find((each) => each.startsWith(`${name}\t`));
  return line === undefined ? undefined : (JSON.parse(line.slice(name.length)) as OperationDescription);
}

export function flagOf(field: string): string {
  return field.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function commandOf(operation: string): string {
  return `telar ${operation.replace('.', ' ')}`;
}

export function nouns(): string[] {
  return [...new Set(operationNames().map((name) => name.slice(0, name.indexOf('.'))))];
}

export function verbsOf(noun: string): string[] {
  return operationNames().flatMap((name) => (name.startsWith(`${noun}.`) ? name.slice(noun.length + 1) : []));
}
