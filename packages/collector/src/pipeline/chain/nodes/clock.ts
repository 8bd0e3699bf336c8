import type { Span } from '../../../model/records.ts';

const EARLIEST_MS = Date.UTC(2000, 0);
const LATEST_MS = Date.UTC(2100, 0);
const LAST_ISO_MS = Date.UTC(9999, 0);
const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** To the microsecond, which a double holds exactly for any plausible date. */
export const toMs = (timeNs: bigint): number => Math.round(Number(timeNs) / 1000) / 1000;

export const roundMs = (ms: number): number => Math.round(ms * 1000) / 1000;

export const isPlausible = (ms: number): boolean => ms >= EARLIEST_MS && ms < LATEST_MS;

export interface Timing {
  startMs: number;
  durationMs: number;
  wrongClock: boolean;
}

/** The start may still be implausible, when the span has no better time. */
export function timingOf(span: Span, running: boolean): Timing {
  const startMs = toMs(span.startNs);
  const endMs = toMs(span.endNs);
  const durationMs = roundMs(endMs - startMs);
  if (isPlausible(startMs)) {
    const sound = isPlausible(endMs) && durationMs >= 0;
    return { startMs, durationMs: sound ? durationMs : 0, wrongClock: !sound && !running };
  }
  if (isPlausible(endMs)) return { startMs: endMs, durationMs: 0, wrongClock: true };
  return {
    startMs: Math.min(Math.max(startMs, 0), LAST_ISO_MS),
    durationMs: durationMs >= 0 && durationMs < DAY_MS ? durationMs : 0,
    wrongClock: true,
  };
}

const CLOCK = Array.from({ length: 60 }, (_, count) => String(count).padStart(2, '0'));
const MILLIS = Array.from({ length: 1000 }, (_, milli) => `.${String(milli).padStart(3, '0')}Z`);
let [lastDay, lastMinute] = [-1, -1];
let [dayPrefix, minutePrefix] = ['', ''];

/** As `Date.toISOString`, which is slow enough to show at ingest. Turns mostly share their day, and steps their minute. */
export function toIso(ms: number): string {
  const whole = Math.floor(ms);
  const minute = Math.floor(whole / MINUTE_MS);
  if (minute !== lastMinute) {
    const day = Math.floor(whole / DAY_MS);
    if (day !== lastDay) dayPrefix = new Date(day * DAY_MS).toISOString().slice(0, 11);
    const ofDay = minute - (day * DAY_MS) / MINUTE_MS;
    minutePrefix = `${dayPrefix}${CLOCK[Math.floor(ofDay / 60)]}:${CLOCK[ofDay % 60]}:`;
    lastDay = day;
    lastMinute = minute;
  }
  const rest = whole - minute * MINUTE_MS;
  return `${minutePrefix}${CLOCK[Math.floor(rest / 1000)]}${MILLIS[rest % 1000]}`;
}
