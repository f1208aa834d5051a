import type { Selectable } from 'kysely';
import type { CodeTables } from './tables/code.ts';
import type { GuardTables } from './tables/guard.ts';
import type { HostTables } from './tables/hosts.ts';
import type { IdentityTables } from './tables/identity.ts';
import type { KernelTables } from './tables/kernel.ts';
import type { LoomTables } from './tables/loom.ts';
import type { OversightTables } from './tables/oversight.ts';
import type { QueueTables } from './tables/queue.ts';
import type { UpkeepTables } from './tables/upkeep.ts';
import type { VaultTables } from './tables/vault.ts';

export interface Tables
  extends
    KernelTables,
    IdentityTables,
    LoomTables,
    CodeTables,
    QueueTables,
    OversightTables,
    GuardTables,
    VaultTables,
    HostTables,
    UpkeepTables {}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
