import type { Generated } from 'kysely';
import { type CommandOutcome, type ProofKind, type SnapshotReason } from '#shared/vocabulary.ts';
import type { Flag, Json, Moment } from './columns.ts';

/** A working tree as Telar last saw it: `root`, less what its rows in `watched_files` say otherwise. */
interface WatchedTrees {
  tree: string;
  /** The main working tree of its repository, which outlives a linked one. */
  repository: string | null;
  /** A tree in the store of snapshots. Null once that was pruned. */
  root: string | null;
  head: string | null;
  /** Stands for the private files that `root` was read without. */
  privacy: string;
  /** When all of it was last looked at, or a little earlier. */
  looked_at: Moment;
  /** How many bytes the reflog of its HEAD had then. */
  logged: number;
}

/** A file that is uncommitted, cannot be stored, or has changed since its tree's root was made. */
interface WatchedFiles {
  tree: string;
  path: string;
  version: string | null;
  /** Its size and dates. While they hold, it need not be read again. */
  stamp: string | null;
}

/** A command or an edit that the guard allowed. */
interface ToolCalls {
  key: Generated<number>;
  session: string;
  work: string | null;
  call_id: string | null;
  /** Null for an edit. */
  command: string | null;
  reach: Json;
  started_at: Moment;
  ended_at: Moment | null;
  /** Its caller has said that it ended. */
  heard: Generated<Flag>;
  /** Why its changes could not be recorded. */
  fault_wording: Json | null;
  /** The key of the last change before it began. */
  mark: number;
  proof: ProofKind | null;
  /** Its exit code need not be that of the step which matters. */
  hides_outcome: Flag;
  /** It changes files after that step, which so never saw them. */
  edits_last: Flag;
  /** As its caller told it. Null until then. */
  outcome: CommandOutcome | null;
  /** The end of what it printed. */
  output: string | null;
}

interface Changes {
  key: Generated<number>;
  at: Moment;
  tree: string;
  /** The project's folder, from which paths are shown. */
  folder: string;
  /** The commit that the tree was at before. */
  head: string | null;
  /** From the top of the tree. */
  path: string;
  before: string | null;
  after: string | null;
  /** A `move` writes no lines: a checkout, a pull, a stash, an undo. */
  origin: 'agent' | 'owner' | 'move';
  tool_call: number | null;
  session: string | null;
  work: string | null;
  /** The other works or sessions whose calls ran at the same time, and may have made it. */
  shared_with: Json | null;
  /** The snapshot that was taken before it was undone. */
  undone_by: string | null;
  /** It was made between this moment and `at`. */
  since: Moment | null;
  /** Its lines have been given their authors. */
  traced: Generated<Flag>;
}

interface Snapshots {
  key: Generated<number>;
  id: string;
  at: Moment;
  reason: SnapshotReason;
  /** The one that was about to discard something. */
  command: string | null;
  work: string | null;
  project: string | null;
  tree: string;
  folder: string;
  repository: string | null;
  root: string;
  head: string | null;
  branch: string | null;
  left_out: Json;
  commits: Json;
  /** The undo or restore that it was taken for has not finished. */
  rewriting: Generated<Flag>;
}

export interface CodeTables {
  watched_trees: WatchedTrees;
  watched_files: WatchedFiles;
  tool_calls: ToolCalls;
  changes: Changes;
  snapshots: Snapshots;
}
