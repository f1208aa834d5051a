import type { Generated, Selectable } from 'kysely';
import type { Cause, FindingKind, FindingState, Fix } from '#shared/findings.ts';
import type { Relation } from '#shared/relations.ts';
import type {
  AuthorKind,
  BatchStatus,
  Environment,
  LineKind,
  NodeStatus,
  NodeType,
  QuestionGround,
} from '#shared/vocabulary.ts';

/** Milliseconds since 1970. */
type Moment = number;
type Json = string;
type Flag = 0 | 1;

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

interface Leases {
  work: string;
  generation: number;
  session: string;
  /** An `expired` lease can still be regained. A `lost` one was taken away; an `ended` one, given up. */
  state: 'live' | 'expired' | 'lost' | 'ended';
  project: string | null;
  profile: string | null;
  /** Milliseconds. */
  ttl: number;
  started_at: Moment;
  renewed_at: Moment;
  expires_at: Moment;
  ended_at: Moment | null;
  tree: string | null;
  branch: string | null;
  first_commit: string | null;
  last_commit: string | null;
  /** The holder has been shown the notes up to this log line. */
  shown_line: number;
  /** The holder has been asked to close or release before it stops. */
  reminded: Generated<Flag>;
}

interface Sessions {
  key: Generated<number>;
  name: string;
  person: string;
  parent: number | null;
  /** The name of the undelegated session at the top of its tree. */
  root: string;
  depth: Generated<number>;
  /** Where it was delegated, so that its profile still binds it when it calls from elsewhere. */
  project: string | null;
  profile: string | null;
  inheritance: Json | null;
  host: string | null;
  token_hash: string | null;
  /** The host's id of the subagent that acts as this session. */
  subagent: string | null;
  /** It has read a confidential node, or was delegated by a session that had. */
  tainted: Generated<Flag>;
  started_at: Moment;
  expires_at: Moment | null;
  ended_at: Moment | null;
}

interface Journal {
  seq: Generated<number>;
  at: Moment;
  actor: string;
  session: string | null;
  person: string | null;
  operation: string;
  outcome: string;
  ids: Json;
  /** A hash of the input. The journal holds no text, so text can be redacted without breaking the chain. */
  digest: string | null;
  hash: string;
}

interface Log extends Authored {
  id: Generated<number>;
  work: string;
  kind: LineKind;
  text: string;
  why: string | null;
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

interface Proposals {
  key: Generated<number>;
  id: string;
  session: string;
  work: string | null;
  title: string;
  /** The operation, its input, and who called it from where: what accepting makes. */
  write: Json;
  /** What it did when it was tried: what the owner is shown. */
  effect: Json;
  reasons: Json;
  status: 'pending' | 'accepted' | 'rejected';
  comment: string | null;
  created_at: Moment;
  decided_at: Moment | null;
}

/** A run of the collector. */
interface Collections {
  key: Generated<number>;
  id: string;
  started_at: Moment;
  finished_at: Moment | null;
  work: string | null;
  follow_up: string | null;
  before: Json;
  after: Json | null;
}

interface Findings {
  key: Generated<number>;
  id: string;
  /** Null for a merge made alone, and for a proposal that waits for a run. */
  run: string | null;
  kind: FindingKind;
  cause: Cause;
  node: string;
  /** How the node stood when it was found. */
  node_stamp: string;
  other: string | null;
  other_stamp: string | null;
  amount: number | null;
  detail: string | null;
  proposed_by: string | null;
  state: FindingState;
  fix: Fix | null;
  /** What the fix did, by which it is undone. */
  steps: Json | null;
  skipped: string | null;
  decided_at: Moment | null;
}

interface Receipts {
  id: Generated<number>;
  session: string;
  work: string;
  /** Node ids with the version delivered. */
  delivered: Json;
  omitted: Json;
  /** The last journal entry before the delivery. */
  after_seq: number;
  /** The last journal entry before the host compacted the session, which then lost this text. */
  compacted_after: number | null;
  at: Moment;
}

interface Batches {
  key: Generated<number>;
  id: string;
  work: string;
  session: string;
  destination: string;
  summary: string;
  status: BatchStatus;
  comment: string | null;
  created_at: Moment;
  decided_at: Moment | null;
  expires_at: Moment | null;
}

interface Actions {
  id: string;
  batch: string;
  position: number;
  command: string;
  why: string;
  cwd: string | null;
  /** The keys of its simple commands, and the scripts whose content is in them. */
  binding: Json;
  status: 'pending' | 'approved' | 'rejected';
  /** The owner's, from its approval until its use. */
  signature: string | null;
  used_at: Moment | null;
}

/** With a command, it is for any work. With a work, it is for any command. */
interface Grants {
  key: Generated<number>;
  id: string;
  destination: string;
  work: string | null;
  command: string | null;
  cwd: string | null;
  binding: Json | null;
  /** Null once it is revoked. */
  signature: string | null;
  created_at: Moment;
  expires_at: Moment | null;
}

interface Questions {
  key: Generated<number>;
  id: string;
  work: string;
  session: string;
  ground: QuestionGround;
  question: string;
  options: Json;
  status: 'pending' | 'answered' | 'expired';
  answer: string | null;
  created_at: Moment;
  answered_at: Moment | null;
}

/** One data key and the ways to it. All but the latest were set aside by a reset. docs/vault.md has the format. */
interface Vaults {
  key: Generated<number>;
  /** Where the local secret is, and its hash. */
  local_secret: Json;
  data_key: Json;
  succession: Json | null;
  set_aside_at: Moment | null;
}

interface Secrets {
  key: Generated<number>;
  vault: number;
  name: string;
  sealed: string;
  version: number;
  updated_at: Moment;
}

interface SecretEvents {
  key: Generated<number>;
  name: string;
  event: 'added' | 'rotated' | 'used' | 'shown' | 'removed';
  author: string;
  work: string | null;
  command: string | null;
  at: Moment;
}

/** A command that comes back under one title, as from cron. Each of its runs is a work. */
interface Jobs {
  key: Generated<number>;
  id: string;
  /** Of its project and title. */
  digest: string;
  /** Its last run. */
  work: string;
  /** The work that was last put on hold for it. */
  alert: string | null;
  status: 'running' | 'succeeded' | 'failed' | 'missed';
  started_at: Moment;
  /** Milliseconds. */
  every: number | null;
}

/** A `telar run` under way. That of a step or a job stays when it has ended. */
interface Runs {
  key: Generated<number>;
  /** Random, and known only to the process that runs it. */
  id: string;
  work: string;
  session: string;
  step: string | null;
  job: string | null;
  command: string;
  /** Of the whole command, which `command` may cut or mask. */
  digest: string;
  started_at: Moment;
  renewed_at: Moment;
  ended_at: Moment | null;
  exit_code: number | null;
  stdout: Generated<string>;
  stderr: Generated<string>;
}

export interface Tables {
  vaults: Vaults;
  secrets: Secrets;
  secret_events: SecretEvents;
  jobs: Jobs;
  runs: Runs;
  settings: { name: string; value: string };
  /** The last number given out for each kind of id. */
  counters: { name: string; last: number };
  sqlite_sequence: { name: string; seq: number };
  journal: Journal;
  /** First replies, by idempotency key. */
  replies: { caller: string; key: string; request: string; reply: Json; at: Moment };
  owner: { person: string; name: string; signing_key: Json };
  pin_failures: { channel: string; failures: number; at: Moment };
  sessions: Sessions;
  budgets: { scope: string; amounts: Json };
  /** `warned` is the limit of which its sessions have been warned. */
  spending: {
    account: string;
    actions: number;
    minutes: number;
    tokens: number;
    usd: number;
    warned: Json | null;
  };
  /** The totals last reported for each transcript, so that reading one again adds only what is new. */
  usage_sources: { root: string; source: string; tokens: number; usd: number };
  /** Only those that the owner has paused or given a level. */
  agents: { id: string; level: number; paused: Flag };
  evaluations: {
    agent: string;
    work: string;
    kind: 'acceptance' | 'check' | 'spot_check';
    passed: Flag;
    at: Moment;
  };
  /** The standing approvals of agents at level 2. */
  trusts: { agent: string; destination: string; signature: string };
  /** What was done under them. */
  deeds: {
    id: Generated<number>;
    agent: string;
    work: string;
    destination: string;
    command: string;
    reviewed: Generated<Flag>;
    at: Moment;
  };
  /** The telar.json that is in force. */
  organisations: { project: string; text: string; parsed: Json };
  projects: {
    key: Generated<number>;
    id: string;
    name: string;
    path: string;
    remote: string | null;
    resource: string;
  };
  nodes: Nodes;
  /** Kept by triggers. Work of every project counts under the empty string. */
  work_counts: { project: string; status: NodeStatus; count: number };
  revisions: Revisions;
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
    loads: Generated<number>;
  };
  session_authorship: { node: string; session: string; ai_reviewed: number; ai_unreviewed: number };
  /** Kept by triggers, without retired nodes. The project is '' for nodes of every project. */
  authorship_totals: ShareColumns & { type: NodeType; project: string };
  session_totals: { session: string; ai_reviewed: number; ai_unreviewed: number };
  /** The totals at the end of each day, counted from 1970 in UTC, after which the core ran. */
  authorship_days: ShareColumns & { day: number };
  collections: Collections;
  findings: Findings;
  leases: Leases;
  /** The holds in force. Those that were lifted remain as log lines. */
  holds: { work: string; evidence: string; needed: string; author: string; at: Moment };
  /** The project-relative files that the guard let a work write. */
  touches: { work: string; path: string };
  /** Which item of which source a node came from, and fingerprints of what the source last said. */
  imported: { node: string; format: string; source_id: string; baseline: Json };
  /** The last run of each rule's check for a work. */
  check_results: {
    work: string;
    rule: string;
    command: string;
    exit_code: number;
    output: string;
    at: Moment;
  };
  /** Each `learned` line, under every resource and procedure that its work had when it closed. */
  lessons: { node: string; line: number };
  reports: { name: string; filter: Json; author_kind: AuthorKind; author: string };
  receipts: Receipts;
  rules_read: { session: string; rule: string; version: number };
  batches: Batches;
  actions: Actions;
  grants: Grants;
  proposals: Proposals;
  /** What the guard would have refused while it only observed. */
  observations: {
    key: Generated<number>;
    at: Moment;
    session: string;
    project: string | null;
    subject: string;
    codes: Json;
  };
  questions: Questions;
}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
