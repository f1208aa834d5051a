import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { findOwner } from '#core/identity/owner/owner.ts';
import { verifiedCopy } from '#db/copy.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import { messageOf, TelarError } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import type { Output } from '#shared/operations/index.ts';
import type { Backup } from '#shared/operations/upkeep/backups.ts';
import { iso } from '#shared/time.ts';

export const chosenFolder = setting<string | null>('backups.folder');

const dailyName = /^daily-(\d{4}-\d\d)-\d\d\.db$/;
const daysKept = 7;
const monthsKept = 6;

/** A moment as part of a file name, on any system. */
export function stamp(now: number): string {
  return iso(now).replaceAll(/[:.]/g, '-');
}

/** The backups of one loom. The folder is the only record of them, so what is listed really exists. */
export class Backups {
  readonly #home: string;
  readonly #db: Reader;
  #problem: string | undefined;
  readonly #inTurn = pLimit(1);

  constructor(home: string, db: Reader) {
    this.#home = home;
    this.#db = db;
  }

  folder(chosen = chosenFolder.read(this.#db)): string {
    return chosen ?? join(this.#home, dataFiles.backups);
  }

  list(): Output<'backup.list'> {
    const folder = this.folder();
    const items = namesIn(folder).map((name) => describe(join(folder, name)));
    return { folder, items: items.sort((a, b) => b.at.localeCompare(a.at)), problem: this.#problem };
  }

  /** Never overwrites: the file could be the only other backup, or the loom itself. */
  create(now: number, wanted?: string): Promise<Backup> {
    const isFolder = wanted === undefined || statSync(wanted, { throwIfNoEntry: false })?.isDirectory();
    const path = isFolder ? join(wanted ?? this.folder(), `telar-${stamp(now)}.db`) : wanted;
    return this.#inTurn(async () => {
      if (existsSync(path))
        throw new TelarError('conflict', `${path} already exists.`, 'Give the backup another name.');
      return this.#write(path);
    });
  }

  /** Makes today's backup unless it exists. Older ones go only after it has been verified. */
  keepDaily(now: number, folder = this.folder()): Promise<void> {
    return this.#inTurn(async () => {
      const path = join(folder, `daily-${iso(now).slice(0, 10)}.db`);
      if (!existsSync(path)) await this.#write(path);
      for (const name of expired(namesIn(folder)))
        if (join(folder, name) !== path) rmSync(join(folder, name));
      this.#problem = undefined;
    });
  }

  /** For the timer, which has nobody to tell of a failure but the log and the next who asks. */
  async tend(now: number): Promise<void> {
    if (findOwner(this.#db) === undefined) return;
    await this.keepDaily(now).catch((error: unknown) => {
      this.#problem = messageOf(error);
      console.error(`The daily backup failed: ${this.#problem}`);
    });
  }

  async finish(): Promise<void> {
    await this.#inTurn(() => undefined);
  }

  async #write(path: string): Promise<Backup> {
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      await verifiedCopy(join(this.#home, dataFiles.database), path);
      return describe(path);
    } catch (error) {
      const hint = 'The loom is unchanged. Make room there, or choose another folder.';
      throw new TelarError('invalid', `${path} could not be written: ${messageOf(error)}.`, hint);
    }
  }
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.db')) : [];
}

function describe(path: string): Backup {
  const { mtimeMs, size } = statSync(path);
  return { path, at: iso(mtimeMs), bytes: size };
}

/** The daily backups that are neither among the last days nor the first of one of the last months. */
function expired(names: string[]): string[] {
  const dailies = names.filter((name) => dailyName.test(name)).sort();
  const firstOfEachMonth = [...Map.groupBy(dailies, (name) => dailyName.exec(name)?.[1]).values()].map(
    ([first]) => first,
  );
  const kept = new Set([...dailies.slice(-daysKept), ...firstOfEachMonth.slice(-monthsKept)]);
  return dailies.filter((name) => !kept.has(name));
}
