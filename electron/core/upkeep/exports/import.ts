import { writeFile } from 'node:fs/promises';
import { requireOwner } from '#core/identity/owner/owner.ts';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { findNode } from '#core/loom/cards/rows.ts';
import type { Backups } from '#core/upkeep/backups/backups.ts';
import { Warnings, type Warn } from '#core/upkeep/imports/warnings.ts';
import { handOver } from '#core/upkeep/replacement/hand-over.ts';
import { replaceRunning, type RunningLoom } from '#core/upkeep/replacement/running-loom.ts';
import { verifyReferences } from '#db/copy.ts';
import { flush, withDraft } from '#db/drafts.ts';
import { openDraft } from '#db/open.ts';
import type { Store, Writer } from '#db/store.ts';
import { isSameFile } from '#db/swap.ts';
import { TelarError, causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output, ValidInput } from '#shared/operations/index.ts';
import type { Consequences } from '#shared/operations/upkeep/backups.ts';
import { warned } from '#shared/wording.ts';
import type { Message } from '#shared/wording.ts';
import { loadExport } from './load.ts';
import { hasUntouchedOwner, isNew, keepAllOf, keepingNew } from './new-loom.ts';
import { readExport, refusal } from './read.ts';

export interface ImportSite extends RunningLoom {
  backups: Backups;
}

type Request = ValidInput<'import.telar'>;

/** Builds the whole loom beside the one in use and then swaps them, so that nobody ever sees a part of it. */
export async function importExport(
  stage: Stage,
  site: ImportSite,
  request: Request,
): Promise<Output<'import.telar'>> {
  const { path } = request;
  if (isSameFile(path, site.store.connection.name)) throw refusal(path, say('exports.isTheLoom'));
  const warnings = new Warnings();
  const outcome = stage.read(({ db }) => isNew(db))
    ? await keepingNew(site.store, () => importIntoNew(stage, site, request, warnings.add))
    : { unchanged: await countAlreadyHere(stage, path, warnings.add) };
  return { created: 0, updated: 0, unchanged: 0, skipped: 0, ...outcome, ...warned(warnings.list()) };
}

function importIntoNew(
  stage: Stage,
  site: ImportSite,
  { path, dryRun }: Request,
  warn: Warn,
): Promise<Consequences & { created: number }> {
  const { home, store: present, backups } = site;
  return withDraft(home, present.connection.name, async (file) => {
    let draft: Store | undefined;
    try {
      await writeFile(file, '', { mode: 0o600 });
      const filled = (draft = openDraft(file));
      const created = await fill(stage, filled, present, path, warn);
      return await backups.inTurn(() => {
        const alsoCarry = (db: Writer): void => keepAllOf(present, db);
        const now = stage.read((call) => call.now);
        const consequences = handOver(filled, { operation: 'import.telar', now, present, alsoCarry, warn });
        filled.close();
        if (!dryRun) replaceRunning(stage, site, file);
        return { created, ...consequences };
      });
    } catch (error) {
      if (error instanceof TelarError) throw error;
      const message = say('exports.notImported', { path, cause: causeOf(error) });
      throw new TelarError(
        'invalid',
        message,
        `An import needs a whole export, and room to write in ${home}.`,
      );
    } finally {
      draft?.close();
    }
  });
}

async function fill(stage: Stage, draft: Store, present: Store, path: string, warn: Warn): Promise<number> {
  const { connection } = draft;
  draft.filterWrites(present.writeFilter);
  // Rows come in any order, and one flush at the end does for all of them.
  connection.pragma('foreign_keys = OFF');
  connection.pragma('synchronous = OFF');
  const cards = await loadExport(stage, draft, path, warn);
  const { person } = stage.read(({ db }) => requireOwner(db));
  if (findNode(draft, person) === undefined) throw refusal(path, say('exports.lacksOwner', { person }));
  await verifyReferences(connection.name);
  await flush(connection.name);
  connection.pragma('synchronous = FULL');
  return cards;
}

/** Importing the same export again is no fault. Any other is refused. */
async function countAlreadyHere(stage: Stage, path: string, warn: Warn): Promise<number> {
  const slices = new Slices(stage);
  let count = 0;
  let absent: string | undefined;
  for await (const batch of readExport(path, (done, total) => stage.progress(done, total)))
    await slices.read(batch, ({ db }, { record }) => {
      if (record.record !== 'node') return;
      const { id, createdAt, updatedAt } = record;
      const here = findNode(db, id);
      if (here?.created_at === Date.parse(createdAt)) count += 1;
      else if (here === undefined || (id === stage.actor.person && hasUntouchedOwner(db))) absent ??= id;
      else throw occupied(say('exports.otherCard', { id }));
      if (here && here.updated_at !== Date.parse(updatedAt)) warn(say('exports.otherVersion', { id }));
    });
  if (absent !== undefined) throw occupied(say('exports.inUse', { absent }));
  return count;
}

function occupied(fault: Message): TelarError {
  return new TelarError(
    'conflict',
    say('exports.notEmpty', { fault }),
    'Nothing was changed. Import into a new loom, before adding a project: point TELAR_HOME at a new folder and run `telar init`.',
  );
}
