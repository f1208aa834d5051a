export const second = 1000;
export const minute = 60 * second;
export const hour = 60 * minute;
export const day = 24 * hour;

export function iso(moment: number): string;
export function iso(moment: number | null): string | undefined;
export function iso(moment: number | null): string | undefined {
  return moment === null ? undefined : new Date(moment).toISOString();
}
