// Tallies are kept by UTC day, so that workers in any time zone agree.
export const DAY_MS = 86_400_000;
export const DAYS_KEPT = 366;

/** Such as `2026-03-09`. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function dayBefore(days: number): string {
  return dayOf(Date.now() - days * DAY_MS);
}
