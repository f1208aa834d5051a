import type { Call } from '#core/kernel/dispatch/call.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import type { Baseline, ImportRecord } from './records.ts';
import type { SourceItem } from './source.ts';
import type { Warn } from './warnings.ts';

/** Work that a link can lead to. Until it is created, its id is a stand-in that no node has. */
export interface ImportTarget {
  id: string;
  item?: SourceItem;
}

/** One item on its way into the loom. */
export interface ImportEntry extends ImportTarget {
  item: SourceItem;
  /** Absent until the item has a node. */
  record?: ImportRecord;
  parent?: ImportTarget;
  blockers: ImportTarget[];
  /** The edges that do not become links, as lines of text. */
  mentions: string[];
  hasChildren: boolean;
}

export interface Comparison {
  db: Reader;
  entry: ImportEntry;
  work: NodeRow;
  baseline: Baseline;
  isByOwner: boolean;
  warn: Warn;
}

export interface Change {
  remember: Partial<Baseline>;
  /** Absent when the node already agrees with the source, or must keep what Telar says. */
  apply?: (call: Call) => void;
}

/** Compares one side of an item with its node, and writes nothing. A dry run counts what a real one applies. */
export type Aspect = (comparison: Comparison) => Change | undefined;

export function linksOfEntry({ id, parent, blockers }: ImportEntry): Link[] {
  const blocked = blockers.map((blocker): Link => ({ from: id, relation: 'blocked_by', to: blocker.id }));
  return parent ? [{ from: parent.id, relation: 'contains', to: id }, ...blocked] : blocked;
}

/** The links that an earlier import made, and that the source no longer has among `wanted`. */
export function droppedLinks(
  { edges, silentOn = [] }: SourceItem,
  { links }: Baseline,
  wanted: Link[],
): Link[] {
  const told = edges === undefined ? [] : links.filter(({ relation }) => !silentOn.includes(relation));
  return linksNotIn(told, wanted);
}

export function recordOf({ item, record }: ImportEntry): ImportRecord {
  if (record === undefined) throw new Error(`${item.id} has no card.`);
  return record;
}

export function linkKey({ from, relation, to }: Link): string {
  return `${from} ${relation} ${to}`;
}

export function linksNotIn(links: Link[], others: Link[]): Link[] {
  const known = new Set(others.map(linkKey));
  return links.filter((link) => !known.has(linkKey(link)));
}

export function nameOf({ item, id }: ImportEntry): string {
  return `${item.id} (${id})`;
}
