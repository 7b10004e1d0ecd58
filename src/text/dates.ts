/** An ISO date, with or without a time. `Date` alone would take `2027-02-30` for a day in March. */
export function parseDay(text: string): Date | undefined {
  const [date, day] = [new Date(text), text.slice(0, 10)];
  return /^\d{4}-\d\d-\d\d(?:T|$)/.test(text) &&
    !Number.isNaN(date.getTime()) &&
    new Date(day).toISOString().startsWith(day)
    ? date
    : undefined;
}

export const DAY_MS = 86_400_000;
