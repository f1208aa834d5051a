import {
  ColumnNode,
  PrimitiveValueListNode,
  ReferenceNode,
  TableNode,
  ValueNode,
  ValuesNode,
  type OperationNode,
  type RootOperationNode,
} from 'kysely';
import { boundValue } from '#db/prepared.ts';
import type { WriteFilter } from '#db/store.ts';
import type { Finder } from '#shared/masking/finder.ts';
import { blotKeyShapes } from '#shared/masking/key-shapes.ts';
import { blotColumn, isSpared } from './columns.ts';

/** Blots the secrets that are known out of a text, for one that is cut before it is stored, or never stored. */
export type Mask = (text: string) => string;

type Written = [column: string, value: unknown];

/**
 * Masks at the last moment before SQLite, not in a call's input: that covers imports too, and the guard still judges
 * a command as it was typed. While the vault is locked, only the shapes of keys are known.
 */
export function maskWrites(knownValues: () => Finder | undefined): WriteFilter {
  // A prepared statement comes with the same query every time.
  const writtenIn = new WeakMap<RootOperationNode, Written[]>();
  return ({ query, parameters }) => {
    const finder = knownValues();
    const blot = (text: string): string => blotKeyShapes(finder?.blot(text) ?? text);
    const table = tableOf(query);
    const masked = new Map<unknown, string>();
    const spared = new Set<unknown>();
    if (!writtenIn.has(query)) writtenIn.set(query, writtenBy(query));
    for (const [column, written] of writtenIn.get(query) ?? []) {
      const value = boundValue(written);
      if (typeof value !== 'string') continue;
      if (isSpared(table, column, value)) spared.add(value);
      else masked.set(value, blotColumn(blot, column, value, 'not handles'));
    }
    // Parameters are told apart only by value, and what a spared column holds is stored anyway.
    for (const value of spared) masked.delete(value);
    return parameters.map((parameter) => masked.get(parameter) ?? parameter);
  };
}

function tableOf(query: RootOperationNode): string {
  const table =
    query.kind === 'InsertQueryNode'
      ? query.into
      : query.kind === 'UpdateQueryNode'
        ? query.table
        : undefined;
  return table && TableNode.is(table) ? table.table.identifier.name : '';
}

function writtenBy(query: RootOperationNode): Written[] {
  if (query.kind !== 'InsertQueryNode' && query.kind !== 'UpdateQueryNode') return [];
  const updates = query.kind === 'InsertQueryNode' ? query.onConflict?.updates : query.updates;
  const updated = (updates ?? []).map(({ column, value }): Written => [nameOf(column), valueOf(value)]);
  if (query.kind === 'UpdateQueryNode' || !query.values || !ValuesNode.is(query.values)) return updated;

  const columns = (query.columns ?? []).map(nameOf);
  const inserted = query.values.values.flatMap((row) => {
    const values = PrimitiveValueListNode.is(row) ? row.values : row.values.map(valueOf);
    return columns.map((column, position): Written => [column, values[position]]);
  });
  return [...inserted, ...updated];
}

function nameOf(node: OperationNode): string {
  if (ReferenceNode.is(node)) return nameOf(node.column);
  return ColumnNode.is(node) ? node.column.name : '';
}

function valueOf(node: OperationNode): unknown {
  return ValueNode.is(node) ? node.value : undefined;
}
