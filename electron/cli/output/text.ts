import type { Summary } from '#shared/cards.ts';
import type { Page } from '#shared/fields.ts';
import type { OperationName, Reply } from '#shared/operations/index.ts';
import { columns } from './print.ts';

/** How some operations read as text. One without an entry is printed as its fields. */
export type Texts = { [Name in OperationName]?: (reply: Reply<Name>) => string };

export function indent(text: string): string {
  return text.replaceAll(/^(?=.)/gm, '  ');
}

export const percent = (part: number): string => `${Math.round(100 * part)}%`;

export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

export const warningLines = (warnings: string[]): string[] =>
  warnings.map((warning) => `Warning: ${warning}`);

export function listText<Item>(
  { items, next }: Page<Item>,
  empty: string,
  show: (items: Item[]) => string,
): string {
  return lines(items.length === 0 ? empty : show(items), next && `There is more: --cursor ${next}`);
}

export function tableText<Item>(page: Page<Item>, empty: string, cells: (item: Item) => string[]): string {
  return listText(page, empty, (items) => columns(items.map(cells)));
}

export function summaryCells(
  { id, priority, status, cancelled, title }: Summary,
  state: string = cancelled ? 'cancelled' : status,
): string[] {
  return [id, priority === undefined ? '' : `P${priority}`, state, title];
}

/** Any value as indented `name: value` lines, without its empty fields. */
export function fieldsText(value: unknown): string {
  if (Array.isArray(value)) return value.map((entry) => `-${indent(fieldsText(entry)).slice(1)}`).join('\n');
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([name, field]) => [name, fieldsText(field ?? ''), typeof field === 'object'] as const)
    .filter(([, text]) => text !== '')
    .map(([name, text, isNested]) =>
      isNested || text.includes('\n') ? `${name}:\n${indent(text)}` : `${name}: ${text}`,
    )
    .join('\n');
}
