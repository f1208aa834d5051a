import type { Updateable } from 'kysely';
import { join } from 'node:path';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';

export type TurnRow = Row<'turns'>;

/** What a process has said so far, beside its transcript. */
export interface Progress {
  /** It has printed a line of its stream. */
  hasSpoken?: boolean;
  /** The calls that run a command or write a file, and have yet to end. */
  acting: string[];
  /** How many of those have succeeded. */
  acts: number;
  /** How often it has asked whether the owner has answered. */
  waits: number;
  lastMessage?: string;
  /** The end of what it said of trouble, and of all that it printed beside its stream. */
  trouble?: string;
  printed?: string;
  resetsAt?: number;
  end?: { failed: boolean; totals?: Omit<ReplyUsage, 'id'> };
}

export const noProgress: Progress = { acting: [], acts: 0, waits: 0 };

export const progressOf = ({ progress }: TurnRow): Progress => JSON.parse(progress) as Progress;

export function turnOf(db: Reader, launch: string): TurnRow | undefined {
  return db.get(query.selectFrom('turns').selectAll().where('launch', '=', launch));
}

export function updateTurn({ db }: Call, launch: string, changes: Updateable<Tables['turns']>): void {
  db.run(query.updateTable('turns').set(changes).where('launch', '=', launch));
}

export type TurnFiles = Record<'folder' | 'prompt' | 'stdout' | 'stderr' | 'tally' | 'overlay', string>;

/** A host writes to files and not to a pipe, so that it outlives the core. They are unmasked, and go when it ends. */
export function filesOf(root: string, launch: string): TurnFiles {
  const folder = join(root, launch);
  const inside = (name: string): string => join(folder, name);
  return {
    folder,
    prompt: inside('prompt'),
    stdout: inside('stdout'),
    stderr: inside('stderr'),
    tally: inside('tally'),
    overlay: inside('overlay.json'),
  };
}
