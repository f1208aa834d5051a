import type { Generated } from 'kysely';
import type { Cause, FindingKind, FindingState, Fix } from '#shared/findings.ts';
import type { Json, Moment } from './columns.ts';

/** A run of the clean-up. */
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
  skipped_wording: Json | null;
  decided_at: Moment | null;
}

export interface UpkeepTables {
  collections: Collections;
  findings: Findings;
  /** Which item of which source a node came from, and fingerprints of what the source last said. */
  imported: { node: string; format: string; source_id: string; baseline: Json };
}
