import type { Relation } from '#shared/relations.ts';
import type { Message } from '#shared/wording.ts';

export type Format = 'beads' | 'backlog' | 'github' | 'rules';

/** How a source names an item. Ids compare without regard to case. */
export interface Reference {
  id: string;
  /** For a tracker whose ids are unique only within a repository. */
  repository?: string;
}

export interface Edge extends Reference {
  /** `blocked by` and `part of` become links. Any other wording becomes a mention in the text. */
  kind: string;
}

export interface SourceDate {
  /** A day with no time begins when the owner's does. */
  at: number;
  /** The same date read in UTC. It tells items and comments apart, in whatever zone the machine is. */
  stamp: number;
}

export interface Comment {
  author: string;
  text: string;
  date?: SourceDate;
}

/** Undefined: the export does not say, so what an earlier import brought stays. Null: there is none. */
export interface SourceCard {
  title: string;
  body?: string;
  priority?: number;
  labels?: string[];
  criteria?: string[];
  notBefore?: string | null;
  due?: string | null;
  result?: string;
}

/** One item of any tracker. */
export interface SourceItem extends Reference {
  card: SourceCard;
  /** The texts of the ticked criteria. */
  met?: string[];
  /** The source's own word for an item that is not closed. */
  status?: string;
  closed?: boolean;
  /** It was closed without being done. */
  cancelled?: boolean;
  wasNeverClosed?: boolean;
  /** Why its source does not offer it as work. A gate stops its children too. */
  waiting?: { reason: Message; isGate?: boolean };
  created?: SourceDate;
  /** Absent when the export does not say how recent it is. */
  updated?: SourceDate;
  closing?: SourceDate;
  comments: Comment[];
  edges?: Edge[];
  /** The export was not asked for these, so the links that an earlier one brought stay. */
  silentOn?: Relation[];
}

export interface Source {
  /** By `keyOf`. */
  items: Map<string, SourceItem>;
  /** The keys of items that were deleted or archived at the source. */
  removed: Set<string>;
  skipped: number;
}

export function emptySource(): Source {
  return { items: new Map(), removed: new Set(), skipped: 0 };
}

export function keyOf({ id, repository = '' }: Reference): string {
  return `${repository}${id}`.toLowerCase();
}

/** Of two entries with one id, as on the sides of a merge conflict, the newer stays; in a tie, the later. */
export function addItem({ items, removed }: Source, item: SourceItem): void {
  const key = keyOf(item);
  const earlier = items.get(key);
  if ((earlier?.updated?.stamp ?? -Infinity) <= (item.updated?.stamp ?? Infinity)) items.set(key, item);
  removed.delete(key);
}

/** Joins a description and the sections that have text. */
export function composeBody(description: string, sections: Record<string, string> = {}): string {
  const filled = Object.entries(sections).filter(([, text]) => text.trim() !== '');
  return paragraphs(description, ...filled.map(([heading, text]) => `## ${heading}\n\n${text.trim()}`));
}

/** A list of the facts that have no field on a card. */
export function factList(facts: Record<string, string>): string {
  return Object.entries(facts)
    .filter(([, value]) => value !== '')
    .map(([name, value]) => `- ${name}: ${value}`)
    .join('\n');
}

export function paragraphs(...texts: string[]): string {
  return texts.filter((text) => text.trim() !== '').join('\n\n');
}
