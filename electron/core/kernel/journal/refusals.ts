import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Refusal } from '#shared/errors.ts';
import { storedWording } from '#shared/messages/stored.ts';
import type { JournalEntry } from '#shared/operations/kernel/journal.ts';
import { shortened } from '#shared/shortened.ts';

// The words of a refusal lie beside the hash chain and not in it, so that redaction can reach them.

const charactersKept = 4000;

export function keepRefusal(db: Writer, seq: number, { tried, reasons }: Refusal): void {
  const worded = reasons.flatMap(({ code, message, wording }) => {
    const kept = shortened(message, charactersKept);
    return message ? { code, message: kept, wording: storedWording(kept, wording) } : [];
  });
  if (worded.length === 0) return;
  const command = tried === undefined ? null : shortened(tried, charactersKept);
  db.run(query.insertInto('refusals').values({ seq, command, reasons: JSON.stringify(worded) }));
}

export function refusalOf(db: Reader, seq: number): Pick<JournalEntry, 'tried' | 'reasons'> {
  const row = db.get(query.selectFrom('refusals').selectAll().where('seq', '=', seq));
  if (row === undefined) return {};
  const reasons = (JSON.parse(row.reasons) as NonNullable<JournalEntry['reasons']>).map((reason) => ({
    ...reason,
    wording: storedWording(reason.message, reason.wording),
  }));
  return { tried: row.command ?? undefined, reasons };
}
