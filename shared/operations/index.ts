import type { z } from 'zod';
import type { Contract } from '../contract.ts';
import type { Notice } from '../events.ts';
import { agentOperations } from './agents.ts';
import { approvalOperations } from './approvals.ts';
import { authorshipOperations } from './authorship.ts';
import { backupOperations } from './backups.ts';
import { budgetOperations } from './budgets.ts';
import { checkOperations } from './checks.ts';
import { collectorOperations } from './collector.ts';
import { contextOperations } from './context.ts';
import { exportOperations } from './exports.ts';
import { guardOperations } from './guard.ts';
import { harvestOperations } from './harvest.ts';
import { hostOperations } from './hosts.ts';
import { importOperations } from './imports.ts';
import { journalOperations } from './journal.ts';
import { loomOperations } from './loom.ts';
import { notifyOperations } from './notify.ts';
import { organisationOperations } from './organisation.ts';
import { ownerOperations } from './owner.ts';
import { projectOperations } from './projects.ts';
import { proposalOperations, type ProposalReceipt } from './proposals.ts';
import { queueOperations } from './queue.ts';
import { reportOperations } from './reports.ts';
import { runOperations } from './runs.ts';
import { runtimeOperations } from './runtime.ts';
import { sessionOperations } from './sessions.ts';
import { setupOperations } from './setup.ts';
import { successionOperations } from './succession.ts';
import { todayOperations } from './today.ts';
import { vaultOperations } from './vault.ts';

export const operations = {
  ...queueOperations,
  ...contextOperations,
  ...approvalOperations,
  ...guardOperations,
  ...vaultOperations,
  ...successionOperations,
  ...runOperations,
  ...loomOperations,
  ...proposalOperations,
  ...reportOperations,
  ...projectOperations,
  ...importOperations,
  ...harvestOperations,
  ...authorshipOperations,
  ...collectorOperations,
  ...journalOperations,
  ...checkOperations,
  ...hostOperations,
  ...sessionOperations,
  ...budgetOperations,
  ...agentOperations,
  ...organisationOperations,
  ...notifyOperations,
  ...setupOperations,
  ...backupOperations,
  ...exportOperations,
  ...todayOperations,
  ...ownerOperations,
  ...runtimeOperations,
};

export type Operations = typeof operations;
export type OperationName = keyof Operations;

/** What a caller sends. */
export type Input<Name extends OperationName> = z.input<Operations[Name]['input']>;
/** What a handler receives: validated, with its defaults. */
export type ValidInput<Name extends OperationName> = z.output<Operations[Name]['input']>;
/** What a handler returns. */
export type Output<Name extends OperationName> = z.output<Operations[Name]['output']>;
/** What a caller receives. With `proposal` nothing was written, so what would have been created is absent. */
export type Reply<Name extends OperationName> = Output<Name> & {
  notices?: Notice[];
  proposal?: ProposalReceipt;
};

export const contracts: ReadonlyMap<string, Contract> = new Map(
  Object.entries(operations) as [string, Contract][],
);
