import type { Stage } from '#core/kernel/dispatch/call.ts';
import { setting } from '#db/settings.ts';
import type { Store } from '#db/store.ts';
import { messageOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';

/** Nobody is answered while the file is rewritten, so a larger one waits until the core stops. */
const largestRewrittenAtOnce = 8 * 1024 * 1024;

export const rewriteDue = setting<boolean>('rewrite due');

/**
 * SQLite overwrites what is deleted, but the old text stays in its log, and a row that once moved between pages may
 * have left a copy that only rewriting the file removes. Returns warnings.
 */
export async function removeTraces(stage: Stage, { connection }: Store): Promise<Message[]> {
  const pragma = (statement: string): number => connection.pragma(statement, { simple: true }) as number;
  const warnings: Message[] = [];
  if (pragma('page_count') * pragma('page_size') <= largestRewrittenAtOnce) connection.exec('vacuum');
  else {
    await stage.write(({ db }) => rewriteDue.write(db, true));
    warnings.push(say('vault.traceUntilRewrite'));
  }
  // A reader, such as a backup under way, would otherwise be waited for.
  const patience = pragma('busy_timeout');
  pragma('busy_timeout = 0');
  const isLogInUse = pragma('wal_checkpoint(TRUNCATE)') !== 0;
  pragma(`busy_timeout = ${patience}`);
  if (isLogInUse) warnings.push(say('vault.traceInLog'));
  return warnings;
}

/** For when the core stops. If it fails, as on a full disk, it is tried again at the next stop. */
export function rewriteIfDue(store: Store): void {
  try {
    if (!rewriteDue.read(store)) return;
    store.connection.exec('vacuum');
    store.transaction((db) => rewriteDue.write(db, false));
  } catch (error) {
    console.error(`loom.db could not be rewritten after a redaction: ${messageOf(error)}`);
  }
}
