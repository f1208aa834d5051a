import { type Generated } from 'kysely';
import { type LaunchHost } from '#shared/hosts.ts';
import {
  type AutopilotStatus,
  type EntryKind,
  type LaunchRole,
  type LaunchStatus,
  type LaunchWait,
} from '#shared/vocabulary.ts';
import type { Flag, Json, Moment } from './columns.ts';

/** What one reply of a model cost, in tokens by kind. */
interface ModelReplies {
  host: string;
  id: string;
  at: Moment;
  /** The owner's day, as `2027-03-01`. */
  day: string;
  session: string;
  work: string | null;
  model: string | null;
  input: number;
  cache_read: number;
  cache_write: number;
  output: number;
  /** Null when the host gave no figure and the model has no price. */
  usd: number | null;
  estimated: Flag;
}

/** The lasting worktree of a work that Telar launched an agent on. */
interface Worktrees {
  work: string;
  folder: string;
  repository: string;
  branch: string;
  /** How far it has been made. */
  stage: 'named' | 'checked_out' | 'set_up';
}

/** One conversation of a host that Telar started. Its session has its id for a name. */
interface Launches {
  key: Generated<number>;
  id: string;
  work: string;
  project: string;
  role: LaunchRole;
  host: LaunchHost;
  model: string | null;
  autopilot: string | null;
  status: LaunchStatus;
  waits_for: LaunchWait | null;
  wakes_at: Moment | null;
  reason_wording: Json | null;
  /** Any other launch of that host would fail in the same way. */
  is_hosts_fault: Generated<Flag>;
  /** Why it is to stop. It has stopped once its processes have ended. */
  stop_wording: Json | null;
  folder: string;
  branch: string;
  port: number | null;
  /** The host's id of it. */
  conversation: string | null;
  /** What the owner adds to its first prompt. */
  text: string | null;
  started_at: Moment;
  ended_at: Moment | null;
}

/** The process that a launch has at present. */
interface Turns {
  launch: string;
  /** In the environment of that process and of all that it starts. */
  mark: string;
  pid: number | null;
  started_at: Moment;
  /** The bytes that are in the transcript. They commit together, so no line is lost or read twice. */
  stdout_read: Generated<number>;
  stderr_read: Generated<number>;
  progress: Json;
}

interface Transcripts {
  key: Generated<number>;
  launch: string;
  /** From 0. */
  position: number;
  at: Moment;
  kind: EntryKind;
  text: string;
  wording: Json | null;
  tool: string | null;
  call_id: string | null;
  /** Null until its tool has ended. */
  output: string | null;
  patch: string | null;
  failed: Flag | null;
}

interface Autopilots {
  key: Generated<number>;
  id: string;
  /** The plan. */
  work: string;
  project: string;
  host: LaunchHost;
  model: string | null;
  status: AutopilotStatus;
  reason_wording: Json | null;
  branch: string;
  parallel: number;
  usd: number | null;
  tokens: number | null;
  minutes: number | null;
  /** The names of those that the owner opened for it. */
  secrets: Json;
  started_at: Moment;
  ended_at: Moment | null;
}

export interface HostTables {
  worktrees: Worktrees;
  launches: Launches;
  turns: Turns;
  transcripts: Transcripts;
  autopilots: Autopilots;
  /** What went wrong with a part, once for each launch or landing. A hold wipes the count. */
  setbacks: { source: string; work: string; kind: 'failure' | 'conflict'; counts: Generated<Flag> };
  model_replies: ModelReplies;
}
