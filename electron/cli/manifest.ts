import type { OperationDescription } from '#shared/describe-operations.ts';

/** The contracts as the build described them, each as JSON. Loading the contracts would double the start. */
declare const TELAR_MANIFEST: Record<string, string>;
const manifest = new Map(Object.entries(TELAR_MANIFEST));

export function operationNames(): string[] {
  return [...manifest.keys()];
}

export function findOperation(name: string): OperationDescription | undefined {
  const described = manifest.get(name);
  return described === undefined ? undefined : (JSON.parse(described) as OperationDescription);
}

export function flagOf(field: string): string {
  return field.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function commandOf(operation: string): string {
  return `telar ${operation.replace('.', ' ')}`;
}
