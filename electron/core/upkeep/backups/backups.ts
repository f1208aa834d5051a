import { existsSync } from 'node:fs';
import { mkdir, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { findOwner } from '#core/identity/owner/owner.ts';
import { statOf } from '#core/kernel/disk/user-file.ts';
import { loomIdOf } from '#core/upkeep/replacement/loom-id.ts';
import { verifiedCopy } from '#db/copy.ts';
import { publish, withDraft } from '#db/drafts.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import { messageOf, TelarError, causeOf } from '#shared/errors.ts';
import { dataFiles } from '#shared/folders.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import type { Backup } from '#shared/operations/upkeep/backups.ts';
import { iso } from '#shared/time.ts';
import { textOf, wordingOf } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { Inspector } from './inspect.ts';
import { noteWhereabouts } from './whereabouts.ts';

export const chosenFolder = setting<string | null>('backups.folder');

/** A number follows the day when another file had the name. */
const dailyName = /^daily-(\d{4}-\d\d-\d\d)(-\d+)?\.db$/;
const daysKept = 7;
const monthsKept = 6;

/** A moment as part of a file name, on any system. */
export function stamp(now: number): string {
  return iso(now).replaceAll(/[:.]/g, '-');
}

/** The backups of one loom. The folder is the only record of them, so what is listed really exists. */
export class Backups {
  /** For all that reads the loom's file past the store, and for replacing that file. */
  readonly inTurn = pLimit(1);
  readonly #home: string;
  readonly #db: Reader;
  readonly #inspector: Inspector;
  #problem: Said | undefined;

  constructor(home: string, db: Reader) {
    this.#home = home;
    this.#db = db;
    this.#inspector = new Inspector(join(home, dataFiles.database));
  }

  folder(chosen = chosenFolder.read(this.#db)): string {
    return chosen ?? join(this.#home, dataFiles.backups);
  }

  async list(folder = this.folder()): Promise<Output<'backup.list'>> {
    const items = await this.#inspector.backupsIn(folder, loomIdOf(this.#db) ?? '');
    return {
      folder,
      items,
      problem: this.#problem && textOf(this.#problem),
      problemWording: wordingOf(this.#problem),
    };
  }

  /** Never overwrites: the file could be the only other backup, or the loom itself. */
  create(now: number, wanted?: string): Promise<Backup> {
    return this.inTurn(async () => {
      if (wanted === undefined || (await statOf(wanted))?.isDirectory())
        return this.#write(freePath(wanted ?? this.folder(), `telar-${stamp(now)}`));
      if (existsSync(wanted)) throw new TelarError('conflict', say('backups.exists', { path: wanted }));
      return this.#write(wanted);
    });
  }

  /** Makes today's backup unless a sound one exists, and says whether it did. Older ones go only after that. */
  keepDaily(now: number, folder = this.folder()): Promise<boolean> {
    return this.inTurn(async () => {
      const today = iso(now).slice(0, 10);
      const dailies = (await this.list(folder)).items.map(({ path }) => path).filter(dayOf);
      let current = dailies.find((path) => dayOf(path) === today);
      const isDue = current === undefined || !(await this.#inspector.isSound(current));
      if (isDue) dailies.push((current = (await this.#write(freePath(folder, `daily-${today}`))).path));
      for (const path of expired(dailies)) if (path !== current) await rm(path, { force: true });
      this.#problem = undefined;
      return isDue;
    });
  }

  /** For the timer, which has nobody to tell of a failure but the log and the next who asks. */
  async tend(now: number): Promise<void> {
    try {
      if (findOwner(this.#db) === undefined) return;
      this.noteWhereabouts();
      await this.keepDaily(now);
    } catch (error) {
      this.#problem = causeOf(error);
      console.error(`The daily backup failed: ${messageOf(error)}`);
    }
  }

  noteWhereabouts(): void {
    noteWhereabouts(this.#home, { chosen: chosenFolder.read(this.#db) ?? null, loom: loomIdOf(this.#db) });
  }

  async finish(): Promise<void> {
    await this.inTurn(() => undefined);
  }

  async #write(path: string): Promise<Backup> {
    try {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      return await withDraft(this.#home, path, async (draft) => {
        await verifiedCopy(join(this.#home, dataFiles.database), draft);
        const { mtimeMs, size } = await stat(draft);
        await publish(draft, path);
        return { path, at: iso(mtimeMs), bytes: size };
      });
    } catch (error) {
      const hint = 'The loom is unchanged. Make room there, or choose another folder.';
      throw new TelarError('invalid', say('backups.notWritten', { path, cause: causeOf(error) }), hint);
    }
  }
}

function freePath(folder: string, name: string): string {
  for (let number = 1; ; number++) {
    const path = join(folder, `${name}${number === 1 ? '' : `-${number}`}.db`);
    if (!existsSync(path)) return path;
  }
}

function dayOf(path: string): string {
  return dailyName.exec(basename(path))?.[1] ?? '';
}

/** The daily backups that are neither of the last days nor of the first day of one of the last months. */
function expired(dailies: string[]): string[] {
  const days = [...new Set(dailies.map(dayOf))].sort();
  const firstOfEachMonth = days.filter((day, index) => day.slice(0, 7) !== days[index - 1]?.slice(0, 7));
  const kept = new Set([...days.slice(-daysKept), ...firstOfEachMonth.slice(-monthsKept)]);
  return dailies.filter((path) => !kept.has(dayOf(path)));
}
