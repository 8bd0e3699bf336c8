import { useLayoutEffect } from 'preact/hooks';
import { pageZone } from '../i18n/format.ts';
import { useQuery } from './use-query.ts';

export const OWN_ZONE: string = Intl.DateTimeFormat().resolvedOptions().timeZone;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** Swedish writes a time as ISO 8601 does. It throws for a zone that does not exist. */
function clockIn(timeZone: string): Intl.DateTimeFormat {
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  clocks.set(timeZone, clock);
  return clock;
}

/** The zone in the address, if it is one, and otherwise the browser's. */
export function useZone(): string {
  const [{ tz }] = useQuery();
  try {
    return tz && clockIn(tz) ? tz : OWN_ZONE;
  } catch {
    return OWN_ZONE;
  }
}

/** Shows every time in the address's zone for as long as the caller is on the page. */
export function usePageZone(): void {
  const zone = useZone();
  useLayoutEffect(() => {
    pageZone.value = zone === OWN_ZONE ? undefined : zone;
    return () => {
      pageZone.value = undefined;
    };
  }, [zone]);
}

/** `Date.parse` rolls February 30 over into March. */
const isOnCalendar = (date: string): boolean => new Date(date).toJSON()?.startsWith(date) ?? false;

/** The date and time of day that an end of a period shows in a zone. A whole day has no time, and other text neither. */
export function wallClockOf(value: string, zone: string): { date: string; time: string } {
  const [, date = '', time = '', offset] = /^(\d{4}-\d\d-\d\d)(?:T([\d:.]+)([Z+-].*)?)?$/.exec(value) ?? [];
  if (!isOnCalendar(date) || Number.isNaN(Date.parse(value))) return { date: '', time: '' };
  return offset ? wallClockOf(clockIn(zone).format(Date.parse(value)).replace(' ', 'T'), zone) : { date, time };
}

export function isReversed({ from = '', to = '' }: { from?: string; to?: string }, zone: string): boolean {
  if ([from, to].every((end) => /T.*[Z+-]/.test(end))) return Date.parse(from) > Date.parse(to);
  const [start, end] = [wallClockOf(from, zone), wallClockOf(to, zone)];
  if (!start.date || !end.date) return false;
  return start.date === end.date ? Boolean(end.time) && start.time > end.time : start.date > end.date;
}
