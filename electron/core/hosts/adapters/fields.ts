import type { Fields } from './adapter.ts';

export function firstText(fields: Fields, ...names: string[]): string | undefined {
  return names
    .map((name) => fields[name])
    .find((value): value is string => typeof value === 'string' && value !== '');
}

export function requireText(input: Fields, ...names: [string, ...string[]]): string {
  const text = firstText(input, ...names);
  if (text === undefined) throw new Error(`the tool's input has no ${names[0]}`);
  return text;
}

/** What lies at a path of keys, if it is an object. */
export function fieldsAt(value: unknown, ...keys: string[]): Fields {
  const [key, ...rest] = keys;
  const fields = typeof value === 'object' && value !== null ? (value as Fields) : {};
  return key === undefined ? fields : fieldsAt(fields[key], ...rest);
}

export function listIn(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map((each) => fieldsAt(each)) : [];
}

export function amount(value: unknown): number {
  return typeof value === 'number' && value > 0 ? value : 0;
}
