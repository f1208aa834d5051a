import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { publicKeyFile } from '#core/identity/owner/keyring.ts';
import { findOwner, requireOwner } from '#core/identity/owner/owner.ts';
import { unwrapSigningKey, type WrappedKey } from '#core/identity/owner/signing-key.ts';
import { appendEntry } from '#core/kernel/journal/chain.ts';
import { voidApprovals } from '#core/oversight/approvals/voiding.ts';
import { vaults } from '#core/vault/secrets/data-key.ts';
import { inherit } from '#core/vault/succession/recovery-key.ts';
import { verifiedCopy } from '#db/copy.ts';
import { raiseCounter } from '#db/ids.ts';
import { openStore } from '#db/open.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { messageOf, TelarError } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import type { Output } from '#shared/operations/index.ts';
import { chosenFolder, stamp } from './backups.ts';

/** A backup that is checked, migrated and ready to take the loom's place. */
export interface Restoration extends Output<'backup.restore'> {
  /** Call it holding the lock, with the loom closed. */
  complete(): void;
}

/** The owner has the PIN; a successor has the recovery key or the shares. */
export type Proof = { pin: string } | { keys: string[] };

export interface RestoreTerms {
  home: string;
  configFolder: string;
  path: string;
  now: number;
  /** Of the loom that is replaced, if it can be read. */
  legacy?: Legacy;
  /** Given when there is no loom here to say who its owner is: it must then open the backup. */
  proof?: Proof;
}

/** What a restore does not take back. */
export interface Legacy {
  /** No id that was given out is given out again. */
  counters: Row<'counters'>[];
  backupFolder: string | null;
}

export function legacyOf(db: Reader): Legacy {
  return {
    counters: db.all(query.selectFrom('counters').selectAll()),
    backupFolder: chosenFolder.read(db) ?? null,
  };
}

export async function expectPinOf({ signing_key }: Row<'owner'>, pin: string, whose: string): Promise<void> {
  if (await unwrapSigningKey(JSON.parse(signing_key) as WrappedKey, pin)) return;
  throw new TelarError('unauthenticated', `That is not the PIN of ${whose}. Nothing was changed.`);
}

/** The keys to one loom must never replace another. */
export function loomInTheWay({ name }: Row<'owner'>): TelarError {
  return new TelarError(
    'conflict',
    `There is already a loom here, and it belongs to ${name}. Nothing was changed.`,
    'To recover that one, name no backup. To recover the backup beside it, point TELAR_HOME at an empty folder.',
  );
}

/** Works on a copy, so that neither the backup nor the loom is touched until all is known to be well. */
export async function prepareRestoration(terms: RestoreTerms): Promise<Restoration> {
  const { home, configFolder, path, now } = terms;
  const database = join(home, dataFiles.database);
  const staged = `${database}.${stamp(now)}.restoring`;
  if (!existsSync(path)) throw new TelarError('not_found', `There is no ${path}.`, 'telar backup list');
  try {
    await verifiedCopy(path, staged);
    adapt(staged, terms);
  } catch (error) {
    rmSync(staged, { force: true });
    const cause = messageOf(error).replaceAll(staged, 'it').replace(/\.$/, '');
    const hint =
      'Nothing was changed. `telar backup list` shows the backups; an export comes back by `telar import telar`.';
    throw new TelarError('invalid', `${path} cannot be restored: ${cause}.`, hint);
  }
  if (terms.proof)
    await expectToOpen(staged, terms.proof).catch((error: unknown) => {
      rmSync(staged, { force: true });
      throw error;
    });

  const replaced = existsSync(database)
    ? join(home, dataFiles.backups, `replaced-${stamp(now)}.db`)
    : undefined;
  return {
    restored: path,
    replaced,
    complete() {
      mkdirSync(join(home, dataFiles.backups), { recursive: true, mode: 0o700 });
      // Copied as bytes, with its log if a crash left one, because it may be too damaged to open.
      for (const part of ['', '-wal'])
        if (replaced && existsSync(database + part)) copyFileSync(database + part, replaced + part);
      for (const part of ['-wal', '-shm']) rmSync(database + part, { force: true });
      renameSync(staged, database);
      // The backup may sign with another key: that of another machine, or of before a reset of the PIN.
      rmSync(publicKeyFile(home, configFolder), { force: true });
    },
  };
}

async function expectToOpen(staged: string, proof: Proof): Promise<void> {
  const store = openStore(staged);
  try {
    if ('pin' in proof) await expectPinOf(requireOwner(store), proof.pin, 'that backup');
    else await inherit(store.all(vaults), proof.keys);
  } finally {
    store.close();
  }
}

function adapt(staged: string, { now, legacy }: RestoreTerms): void {
  const store = openStore(staged);
  try {
    const owner = findOwner(store);
    if (owner === undefined) throw new Error('it holds no loom');
    store.transaction((db) => {
      // Any of them may have been used or revoked since the backup was made.
      voidApprovals(db, now);
      db.run(query.deleteFrom('replies'));
      for (const counter of legacy?.counters ?? []) raiseCounter(db, counter);
      if (legacy) chosenFolder.write(db, legacy.backupFolder);
      const actor = { kind: 'owner', name: owner.name, person: owner.person } as const;
      appendEntry(db, { at: now, actor, operation: 'backup.restore', ids: [] });
    });
  } finally {
    store.close();
  }
}
