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

export interface Comment {
  author: string;
  text: string;
  at?: number;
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
  createdAt?: number;
  updatedAt?: number;
  closedAt?: number;
  comments: Comment[];
  edges?: Edge[];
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
