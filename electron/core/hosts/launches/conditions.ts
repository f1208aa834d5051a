import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Recovery } from '#core/code/undo/rewrite.ts';
import type { Tidying } from '#core/hosts/worktrees/removal.ts';
import type { JobTools } from '#core/kernel/background/jobs.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import type { Loans } from '#core/vault/secrets/loans.ts';
import type { AgentCaller, AsAgent } from './as-agent.ts';
import type { TurnFiles } from './turns.ts';

/** What launches need of the core. */
export interface Conditions {
  dataFolder: string;
  /** The built `telar` command. */
  commandFile: string;
  workshop: Workshop;
  recovery: Recovery;
  tidying: Tidying;
  loans: Loans;
  mask: Mask;
  asAgent: AgentCaller;
}

/** All of that, for the job that conducts one launch. */
export interface Conducting extends Omit<Conditions, 'asAgent'> {
  id: string;
  books: JobTools;
  files: TurnFiles;
  /** The project's folder in its worktree. */
  cwd: string;
  asAgent: AsAgent;
}
