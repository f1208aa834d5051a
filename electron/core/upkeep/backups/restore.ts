import type { KeyObject } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Keyring } from '#core/identity/owner/keyring.ts';
import { findOwner, requireOwner } from '#core/identity/owner/owner.ts';
import type { ScryptCost } from '#core/identity/owner/sealing.ts';
import { unwrapSigningKey, type WrappedKey } from '#core/identity/owner/signing-key.ts';
import { voidApprovals } from '#core/oversight/approvals/voiding.ts';
import { notifyCommand } from '#core/oversight/notify/notify-command.ts';
import { handOver } from '#core/upkeep/replacement/hand-over.ts';
import { loomIdOf } from '#core/upkeep/replacement/loom-id.ts';
import { currentVault, localRecordOf, vaults } from '#core/vault/secrets/data-key.ts';
import { isKnownMissing, readLocalSecret, type Keeping } from '#core/vault/secrets/local-secret.ts';
import { pinReplaced } from '#core/vault/secrets/status.ts';
import { inherit } from '#core/vault/succession/recovery-key.ts';
import { verifiedCopy } from '#db/copy.ts';
import { flush, withDraft } from '#db/drafts.ts';
import { openDraft, UnknownFormat } from '#db/open.ts';
import { query } from '#db/query.ts';
import type { Reader, Store, Writer } from '#db/store.ts';
import type { Swapped } from '#db/swap.ts';
import type { Row } from '#db/tables.ts';
import { Cause, causeOf, TelarError } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import { warned } from '#shared/wording.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { chosenFolder, stamp } from './backups.ts';
import { putUnderPresentKeys } from './present-keys.ts';
import { notedWhereabouts, noteWhereabouts } from './whereabouts.ts';

/** The owner has the PIN; a successor has the recovery key or the shares. */
export type RestoreRequest = ValidInput<'backup.restore'> | ValidInput<'backup.inherit'>;

/** What differs between a restore by a core, and one with none. */
export interface RestoreSite {
  keeping: Keeping;
  cost: ScryptCost;
  keyring: Keyring;
  now(): number;
  /** The loom that is replaced, if it can be read and has an owner. */
  present?: Store;
  /** Checks the PIN of that loom. */
  checkPin(pin: string): Promise<KeyObject>;
  /** Runs `step` once nothing else reads the loom's file. */
  whenAlone<Result>(step: () => Result): Promise<Result>;
  /** When it throws, the old loom is still in place. */
  swap(draft: string, keepAs: string): Swapped;
}

/** Works on a copy, so that neither the backup nor the loom is touched until all is known to be well. */
export async function restore(site: RestoreSite, request: RestoreRequest): Promise<Output<'backup.restore'>> {
  const { present, keeping } = site;
  const { path } = request;
  if (present && 'keys' in request) throw loomInTheWay(requireOwner(present));
  const signingKey = present && 'pin' in request ? await site.checkPin(request.pin) : undefined;
  if (!existsSync(path))
    throw new TelarError('not_found', say('kernel.notFound', { id: path }), 'telar backup list');

  return withDraft(keeping.home, join(keeping.home, dataFiles.database), async (draft) => {
    let backup: Store | undefined;
    try {
      await verifiedCopy(path, draft);
      await flush(draft);
      backup = openDraft(draft, path);
      if (findOwner(backup) === undefined) throw new Cause(say('causes.noLoom'));
      return await putInPlace(backup, site, request, signingKey ?? (await signingKeyIn(backup, request)));
    } catch (error) {
      if (error instanceof TelarError && !(error instanceof UnknownFormat)) throw error;
      const cause =
        error instanceof UnknownFormat ? causeOf(error) : say('kernel.sentence', { clause: causeOf(error) });
      throw new TelarError(
        'invalid',
        say('backups.notRestorable', { path, cause }),
        `A restore needs a whole backup, and room to write in ${keeping.home} and its ${dataFiles.backups} folder. An export comes back by \`telar import telar\`.`,
      );
    } finally {
      backup?.close();
    }
  });
}

async function putInPlace(
  backup: Store,
  site: RestoreSite,
  request: RestoreRequest,
  signingKey: KeyObject,
): Promise<Output<'backup.restore'>> {
  const { present, keeping } = site;
  const { dryRun, setAside } = 'pin' in request ? request : {};
  const warnings: Message[] = [];
  const warn = (warning: Message): void => void warnings.push(warning);
  const locked =
    present && 'pin' in request
      ? await putUnderPresentKeys(backup, { ...site, ...request, present, now: site.now(), warn })
      : 0;
  if (locked > 0 && !dryRun && !setAside) throw needsAnotherKey(locked, warnings);
  const localSecretMissing = await lacksLocalSecret(backup, keeping);

  const noted = notedWhereabouts(keeping.home);
  if (!present && noted) warn(say('backups.formerUnreadable'));
  return site.whenAlone(() => {
    const now = site.now();
    backup.transaction((db) => {
      // Any of them may have been used or revoked since the backup was made.
      voidApprovals(db, now);
      db.run(query.deleteFrom('replies'));
      db.run(query.deleteFrom('background_jobs'));
      if (noted) chosenFolder.write(db, noted.chosen);
    });
    const alsoCarry = (db: Writer): void => present && keepSettings(db, present);
    const report = {
      restored: request.path,
      dryRun,
      ...handOver(backup, { operation: 'backup.restore', now, present, alsoCarry, warn }),
      lockedSecrets: locked || undefined,
      localSecretMissing: localSecretMissing || undefined,
      ...warned(warnings),
    };
    if (dryRun) return report;

    const whereabouts = { chosen: chosenFolder.read(backup) ?? null, loom: loomIdOf(backup) };
    const draft = backup.connection.name;
    backup.close();
    const swapped = site.swap(draft, join(keeping.home, dataFiles.backups, `replaced-${stamp(now)}.db`));
    // The backup is in place, so nothing from here on may be reported as a failure.
    noteWhereabouts(keeping.home, whereabouts);
    try {
      site.keyring.forgetAllBut(signingKey);
    } catch (error) {
      warn(say('backups.stillTrusted', { cause: causeOf(error) }));
    }
    return { ...report, ...swapped };
  });
}

function keepSettings(db: Writer, present: Reader): void {
  chosenFolder.write(db, chosenFolder.read(present) ?? null);
  pinReplaced.write(db, pinReplaced.read(present) ?? null);
  const command = notifyCommand.read(present);
  if (command !== undefined) notifyCommand.write(db, command);
}

async function lacksLocalSecret(backup: Reader, keeping: Keeping): Promise<boolean> {
  const vault = currentVault(backup);
  if (vault === undefined) return false;
  await readLocalSecret(keeping, localRecordOf(vault)).catch(() => undefined);
  return isKnownMissing(keeping, localRecordOf(vault));
}

/** With no loom here to say who its owner is, what was typed must open the backup. */
async function signingKeyIn(backup: Reader, request: RestoreRequest): Promise<KeyObject> {
  if ('pin' in request) return signingKeyOf(requireOwner(backup), request.pin, say('backups.thatBackup'));
  return (await inherit(backup.all(vaults), request.keys)).signingKey;
}

export async function signingKeyOf(
  { signing_key }: Row<'owner'>,
  pin: string,
  whose: Said,
): Promise<KeyObject> {
  const key = await unwrapSigningKey(JSON.parse(signing_key) as WrappedKey, pin);
  if (key !== undefined) return key;
  throw new TelarError('unauthenticated', say('backups.wrongPin', { whose }));
}

function needsAnotherKey(secrets: number, causes: Message[]): TelarError {
  return new TelarError(
    'vault_locked',
    say('backups.needsEarlierPin', { secrets, causes: say('kernel.sentences', { parts: ['', ...causes] }) }),
    'Give the PIN, the recovery key or the shares of its time as well, or restore it with those secrets set aside: telar restore --help',
  );
}

/** The keys to one loom must never replace another. */
function loomInTheWay({ name }: Row<'owner'>): TelarError {
  return new TelarError(
    'conflict',
    say('backups.loomInTheWay', { name }),
    'To recover that one, name no backup. To recover the backup beside it, point TELAR_HOME at an empty folder.',
  );
}
