import type { Generated } from 'kysely';
import type { BatchStatus, QuestionGround } from '#shared/vocabulary.ts';
import type { Flag, Json, Moment } from './columns.ts';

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
  /** What it would have discarded when it was requested. */
  losses_wording: Json | null;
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

export interface OversightTables {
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
  batches: Batches;
  actions: Actions;
  grants: Grants;
  proposals: Proposals;
  questions: Questions;
}
