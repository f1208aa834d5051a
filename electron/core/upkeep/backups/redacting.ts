import Database from 'better-sqlite3';
import { existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { loomIdOf } from '#core/upkeep/replacement/loom-id.ts';
import { carryOut } from '#core/vault/redaction/blotting.ts';
import { placesIn, planRedaction, type Search } from '#core/vault/redaction/plan.ts';
import type { RedactBackups } from '#core/vault/redaction/redactor.ts';
import { expectNotInterrupted } from '#core/vault/redaction/scan.ts';
import { verifiedCopy } from '#db/copy.ts';
import { publish, withDraft } from '#db/drafts.ts';
import { Store } from '#db/store.ts';
import { isSameFile } from '#db/swap.ts';
import { causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import type { Backups } from './backups.ts';

/** Redacts the backups of this loom, in its default folder and in the chosen one. Each keeps its format and its date. */
export function backupRedactor({
  home,
  backups,
  store,
}: {
  home: string;
  backups: Backups;
  store: Store;
}): RedactBackups {
  return async (search, dryRun) => {
    // One that is being made may have read the loom before it was redacted.
    await backups.finish();
    const report = { backups: 0, warnings: [] as Message[] };
    const folders = [...new Set([backups.folder(null), backups.folder()])].filter((folder) =>
      existsSync(folder),
    );
    const paths = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
    for (const path of paths.filter(
      (each) => each.endsWith('.db') && !isSameFile(each, store.connection.name),
    )) {
      try {
        const holdsIt = await within(
          path,
          { readonly: true },
          async (backup) =>
            loomIdOf(backup) === loomIdOf(store) && placesIn(await planRedaction(backup, search)) > 0,
        );
        if (holdsIt && !dryRun) await redactBackup(home, path, search);
        if (holdsIt) report.backups += 1;
      } catch (error) {
        expectNotInterrupted(search.signal);
        report.warnings.push(say('backups.notRedacted', { path, cause: causeOf(error) }));
      }
    }
    return report;
  };
}

async function within<Result>(
  path: string,
  options: Database.Options,
  act: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = new Store(new Database(path, { ...options, fileMustExist: true }));
  try {
    store.connection.pragma('temp_store = MEMORY');
    return await act(store);
  } finally {
    store.close();
  }
}

/** Works on a copy, so that the backup is at every moment either as it was or wholly redacted. */
async function redactBackup(home: string, path: string, search: Search): Promise<void> {
  const { atime, mtime } = statSync(path);
  await withDraft(home, path, async (draft) => {
    await verifiedCopy(path, draft);
    await within(draft, {}, async (copy) => {
      copy.connection.pragma('journal_mode = MEMORY');
      copy.connection.pragma('synchronous = OFF');
      await carryOut(copy, await planRedaction(copy, search), search, (slice) =>
        setImmediate(copy.transaction(slice)),
      );
    });
    await withDraft(home, path, async (rewritten) => {
      await verifiedCopy(draft, rewritten);
      await publish(rewritten, path);
    });
    // The loom that a restore replaced may have been kept with its log.
    for (const part of ['-wal', '-shm']) rmSync(path + part, { force: true });
    utimesSync(path, atime, mtime);
  });
}
