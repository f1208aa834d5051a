import type { OperationDescription } from '#shared/describe-operations.ts';

declare const TELAR_MANIFEST: string;

/** The contracts as the build described them. Loading the contracts themselves would double the start. */
export const manifest = JSON.parse(TELAR_MANIFEST) as Record<string, OperationDescription>;

export function findOperation(name: string): OperationDescription | undefined {
  return Object.hasOwn(manifest, name) ? manifest[name] : undefined;
}

export function flagOf(field: string): string {
  return field.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function commandOf(operation: string): string {
  return `telar ${operation.replace('.', ' ')}`;
}
