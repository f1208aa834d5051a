import { hour, minute, second } from '#shared/time.ts';

// Hosts give no code for these, so they are told by their words, which are much alike.

export const isSignedOut = (words: string): boolean =>
  /not (logged|signed) in|\/login\b|(log|sign) ?in again|invalid.{0,10}api.?key|api.?key.{0,20}(invalid|missing|not valid)|\b401\b|unauthori[sz]ed|authentication.?(error|failed|required)|auth method|must specify the \w+_API_KEY/i.test(
    words,
  );

export const isTooOld = (words: string): boolean =>
  /(unknown|unrecognized|unexpected|invalid) (option|argument|subcommand|flag)s?\b|argument .* is invalid|invalid values?:|(upgrade|update) to (the latest|a newer)|needs an update/i.test(
    words,
  );

export const isRateLimited = (words: string): boolean =>
  /rate.?limit|usage limit|limit reached|hit your .{0,20}limit|\b(429|529)\b|too many requests|overloaded|quota exceeded|exhausted your .{0,20}(quota|capacity)|resource.exhausted/i.test(
    words,
  );

const units: Record<string, number> = { d: 24 * hour, h: hour, m: minute, s: second };
const usualWait = 15 * minute;

/** When to try again: as the host says, in any of the ways that they do, or else in a while. */
export function resetIn(words: string, now: number): number {
  const stamp = /\|(\d{10})\b/.exec(words)?.[1];
  if (stamp) return Number(stamp) * second;
  const span = /(?:again|retry|resets?) (?:in|after) ((?:[\d.]+ ?[dhms][a-z]*[ ,]*)+)/i.exec(words)?.[1];
  if (span)
    return [...span.matchAll(/([\d.]+) ?(ms|[dhms])/gi)].reduce(
      (at, [, count, unit = '']) => at + Number(count) * (units[unit.toLowerCase()] ?? 1),
      now,
    );
  const [, hours, minutes = '0', half] =
    /(?:again at|resets(?: at)?) (\d\d?)(?::(\d\d))? ?([ap])m/i.exec(words) ?? [];
  if (half === undefined) return now + usualWait;
  const at = new Date(now).setHours((Number(hours) % 12) + (/p/i.test(half) ? 12 : 0), Number(minutes), 0, 0);
  // A host that says so just after that time is a little late, and does not mean tomorrow.
  return at > now ? at : at > now - hour ? now + usualWait : at + 24 * hour;
}
