import Database from 'better-sqlite3';
import { open, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { statOf } from '#core/kernel/disk/user-file.ts';
import { loomIdOf } from '#core/upkeep/replacement/loom-id.ts';
import { verify } from '#db/copy.ts';
import { isLoomHeader } from '#db/open.ts';
import { Store } from '#db/store.ts';
import { isSameFile } from '#db/swap.ts';
import type { Backup } from '#shared/operations/upkeep/backups.ts';
import { iso } from '#shared/time.ts';

interface Finding {
  /** The state of the file that this is true of. */
  state: string;
  /** Absent for a file that is cut short, damaged or no loom. */
  loom?: string;
  isVerified?: boolean;
}

/** Tells what the files in a folder are by what they hold, and remembers it until one changes. */
export class Inspector {
  readonly #liveFile: string;
  readonly #findings = new Map<string, Finding>();

  constructor(liveFile: string) {
    this.#liveFile = liveFile;
  }

  /** Newest first. With no `loom`, those of any. */
  async backupsIn(folder: string, loom: string | undefined): Promise<Backup[]> {
    const backups: Backup[] = [];
    for (const name of await readdir(folder).catch(() => [])) {
      const found = name.endsWith('.db') ? await this.#inspect(join(folder, name)) : undefined;
      if (found?.finding.loom && found.finding.loom === (loom ?? found.finding.loom))
        backups.push(found.backup);
    }
    return backups.sort(newestFirst);
  }

  /** Reads the whole file. One that fails is no longer listed. */
  async isSound(path: string): Promise<boolean> {
    const { finding } = (await this.#inspect(path)) ?? {};
    if (finding?.loom === undefined) return false;
    finding.isVerified ??= await verify(path).then(
      () => true,
      () => false,
    );
    if (!finding.isVerified) finding.loom = undefined;
    return finding.isVerified;
  }

  async #inspect(path: string): Promise<{ backup: Backup; finding: Finding } | undefined> {
    const stats = await statOf(path);
    if (!stats?.isFile() || isSameFile(path, this.#liveFile)) return undefined;
    const state = `${stats.size} ${stats.ctimeMs}`;
    let finding = this.#findings.get(path);
    if (finding?.state !== state) {
      finding = { state, loom: await loomIn(path).catch(() => undefined) };
      if (finding.loom) this.#findings.set(path, finding);
    }
    return { backup: { path, at: iso(stats.mtimeMs), bytes: stats.size }, finding };
  }
}

export function newestFirst(a: Backup, b: Backup): number {
  return b.at.localeCompare(a.at);
}

async function loomIn(path: string): Promise<string | undefined> {
  // SQLite would leave files of its own beside another program's database.
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(100)).finally(() => file.close());
  if (!isLoomHeader(buffer, (await statOf(path))?.size ?? 0)) return undefined;
  const store = new Store(new Database(path, { readonly: true, timeout: 0 }));
  try {
    return loomIdOf(store);
  } finally {
    store.close();
  }
}
