import { zoneOffsetMs } from './cel/functions/zone-offset.ts';

const formats = new Map<string, Intl.DateTimeFormat>();

/**
 * The date, as `2027-01-15`, that an instant falls on in a zone.
 *
 * @throws {RangeError} for an unknown zone
 */
export function dayOf(timeMs: number, timeZone: string): string {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en-US', { timeZone });
  formats.set(timeZone, format);
  const [month = '', day = '', year] = format.format(timeMs).split('/');
  return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** The first instant of a date in a zone. */
export function startOfDay(day: string, timeZone: string): number {
  const QUARTER_HOUR_MS = 900_000;
  let timeMs = Date.parse(day) - 15 * 3_600_000;
  while (dayOf(timeMs, timeZone) < day) timeMs += QUARTER_HOUR_MS;
  return timeMs;
}

/** When a date or a time in ISO 8601 comes in a zone. As clocks change, a time with no offset may come twice or never. */
export function instantsOf(iso: string, timeZone: string): number[] {
  if (!iso.includes('T')) return [startOfDay(iso, timeZone)];
  if (/(?:Z|[+-]\d\d:\d\d)$/.test(iso)) return [Date.parse(iso)];
  const DAY_MS = 86_400_000;
  const clockMs = Date.parse(`${iso}Z`);
  const zone = new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
  const offsets = new Set([clockMs - DAY_MS, clockMs + DAY_MS].map((timeMs) => zoneOffsetMs(zone, timeMs)));
  return [...offsets].filter((ms) => zoneOffsetMs(zone, clockMs - ms) === ms).map((ms) => clockMs - ms);
}

export function isTimeZone(name: string): boolean {
  try {
    dayOf(0, name);
    return true;
  } catch {
    return false;
  }
}
