import type { Generated } from 'kysely';
import type { Relation } from '#shared/relations.ts';
import type {
  AuthorKind,
  CardEvent,
  Environment,
  LineKind,
  NodeStatus,
  NodeType,
} from '#shared/vocabulary.ts';
import type { Flag, Json, Moment } from './columns.ts';

interface Authored {
  author_kind: AuthorKind;
  author: string;
  at: Moment;
}

interface ShareColumns {
  human: Generated<number>;
  ai_reviewed: Generated<number>;
  ai_unreviewed: Generated<number>;
  imported: Generated<number>;
}

/** What lists and the queue need of a node. What it says is in its latest revision. */
interface Nodes {
  key: Generated<number>;
  id: string;
  type: NodeType;
  status: NodeStatus;
  version: number;
  project: string | null;
  external_id: string | null;
  confidential: Generated<Flag>;
  created_at: Moment;
  updated_at: Moment;

  // Copied from the card, for the indexes.
  title: string;
  priority: number | null;
  labels: Json | null;
  profile: string | null;
  not_before: Moment | null;
  /** How a rule applies without a link. */
  trigger: 'always' | 'paths' | null;
  environment: Environment | null;
  topic: string | null;

  /** The latest not-before date of this work and its ancestors; null while any of them is blocked. */
  starts_at: Generated<Moment | null>;
  /** When the work is ready if nothing else changes; null when time alone will not make it so. */
  ready_at: Moment | null;
  /** The texts of the ticked criteria, so that rewording one unticks it. */
  ticked: Generated<Json>;
  closed_at: Moment | null;
  cancelled: Generated<Flag>;
}

interface Log extends Authored {
  id: Generated<number>;
  work: string;
  kind: LineKind;
  text: string;
  why: string | null;
  /** Of a text that Telar worded: its key and values. */
  wording: Json | null;
  why_wording: Json | null;
  /** What it adds to its author's share: nothing for Telar's wording, or for a repeat of the card. */
  characters: number;
}

interface Revisions extends Authored {
  node: string;
  version: number;
  card: Json;
  attribution: Json;
  correction: Json | null;
}

export interface LoomTables {
  nodes: Nodes;
  revisions: Revisions;
  /** What happened to a card, other than to its text, while it was at `version`. */
  card_events: Authored & { key: Generated<number>; node: string; version: number; event: CardEvent };
  links: { source: string; relation: Relation; target: string };
  log: Log;
  /** The rowid is the node's key. */
  card_search: { rowid: number; title: string; text: string };
  /** The rowid is the line's id. */
  log_search: { rowid: number; text: string };
  authorship: ShareColumns & {
    node: string;
    reviewed_version: Generated<number>;
    reviewed_line: Generated<number>;
    /** The last version in which an agent changed the text. A deletion leaves no character to count. */
    ai_edited_version: Generated<number>;
    loads: Generated<number>;
  };
  session_authorship: { node: string; session: string; ai_reviewed: number; ai_unreviewed: number };
  /** Kept by triggers, without retired nodes. The project is '' for nodes of every project. */
  authorship_totals: ShareColumns & { type: NodeType; project: string };
  session_totals: { session: string; ai_reviewed: number; ai_unreviewed: number };
  /** The totals at the end of each day, counted from 1970 in UTC, after which the core ran. */
  authorship_days: ShareColumns & { day: number };
  reports: { name: string; filter: Json; author_kind: AuthorKind; author: string };
}
