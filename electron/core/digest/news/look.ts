import type { Call } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';

/** The last log line and the last refusal. Row keys only rise, whatever the clock does. */
export interface Mark {
  line: number;
  refusal: number;
}

export const lastLook = setting<Mark & { at: number }>('digest.last-look');

export function presentMark(db: Reader): Mark {
  const line = query.selectFrom('log').select(({ fn }) => fn.max('id').as('key'));
  const refusal = query.selectFrom('refusals').select(({ fn }) => fn.max('seq').as('key'));
  return { line: db.one(line).key ?? 0, refusal: db.one(refusal).key ?? 0 };
}

export const markText = ({ line, refusal }: Mark): string => `${line}-${refusal}`;

/** A mark from the future would hide what has yet to happen, so it is taken for the present. */
export function recordLook(call: Call, text: string | undefined): void {
  const present = presentMark(call.db);
  const [line = Infinity, refusal = Infinity] = text?.split('-').map(Number) ?? [];
  lastLook.write(call.db, {
    line: Math.min(line, present.line),
    refusal: Math.min(refusal, present.refusal),
    at: call.now,
  });
  call.changed('digest');
}
