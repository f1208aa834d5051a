import { query } from '#db/query.ts';
import type { Reader, Writer } from '#db/store.ts';
import type { Refusal } from '#shared/errors.ts';
import type { JournalEntry } from '#shared/operations/kernel/journal.ts';
import { shortened } from '#shared/shortened.ts';

// The words of a refusal lie beside the hash chain and not in it, so that redaction can reach them.

const charactersKept = 4000;

export function keepRefusal(db: Writer, seq: number, { tried, reasons }: Refusal): void {
  const worded = reasons.flatMap(({ code, message }) =>
    message ? { code, message: shortened(message, charactersKept) } : [],
  );
  if (worded.length === 0) return;
  const command = tried === undefined ? null : shortened(tried, charactersKept);
  db.run(query.insertInto('refusals').values({ seq, command, reasons: JSON.stringify(worded) }));
}

export function refusalOf(db: Reader, seq: number): Pick<JournalEntry, 'tried' | 'reasons'> {
  const row = db.get(query.selectFrom('refusals').selectAll().where('seq', '=', seq));
  return row
    ? { tried: row.command ?? undefined, reasons: JSON.parse(row.reasons) as JournalEntry['reasons'] }
    : {};
}
