export const second = 1000;
export const minute = 60 * second;
export const hour = 60 * minute;
export const day = 24 * hour;

export function iso(moment: number): string;
export function iso(moment: number | null): string | undefined;
export function iso(moment: number | null): string | undefined {
  return moment === null ? undefined : new Date(moment).toISOString();
}

/** A date with no time is the start of that day where the owner is. `Date.parse` alone would take it for UTC. */
export function momentOf(given: string): number {
  return Date.parse(given.includes('T') ? given : `${given}T00:00`);
}

/** The owner's day on which a moment falls, as `2027-03-01`. */
export function dayOf(moment: string): string {
  const at = new Date(moment);
  return iso(at.getTime() - at.getTimezoneOffset() * minute).slice(0, 10);
}

/** A moment as it was most likely given: the day alone, if it is the start of one. */
export function dayOrMoment(moment: string): string {
  return momentOf(dayOf(moment)) === Date.parse(moment) ? dayOf(moment) : moment;
}
