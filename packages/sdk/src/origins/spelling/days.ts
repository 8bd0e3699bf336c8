import { type FoundDate, findDates, findDaysOfYear } from './dates.ts';
import type { Found } from './numbers.ts';

const asNumber = (form: string): number => Number(form.replaceAll('-', ''));

/** Every day in a text, as `YYYYMMDD`, or as `MMDD` where no year is given. */
export function findDays(text: string, found: Found): void {
  const tell = ({ start, end, forms }: FoundDate): void => {
    for (const form of forms) found(asNumber(form), start, end);
  };
  const dates = findDates(text);
  dates.forEach(tell);
  let next = 0;
  for (const day of findDaysOfYear(text)) {
    while ((dates[next]?.end ?? Number.POSITIVE_INFINITY) <= day.start) next++;
    if ((dates[next]?.start ?? Number.POSITIVE_INFINITY) >= day.end) tell(day);
  }
}

/** How a text may name the day that a whole value is: with its year, or without. */
export function daysOf(value: string): number[] {
  // Eight bare digits are as likely an id.
  if (value.length > 40 || /^\d+$/.test(value)) return [];
  const days: number[] = [];
  findDays(value, (day, start, end) => {
    if (end - start === value.length) days.push(day, day % 10_000);
  });
  return [...new Set(days)];
}
