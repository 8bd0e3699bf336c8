import type { Period } from '../../../model/filter.ts';
import type { Reading } from '../api.ts';
import { DAY_MS } from '../rules/config.ts';
import type { Series } from './series.ts';

/** A turn still raises an alert when it arrives, or gets its verdict, this long after it began. */
export const LATE_MS = DAY_MS;

/** How many matching turns of each minute are already known. */
export type Seen = [minute: number, matches: number][];

export interface Evidence {
  series: Series;
  nowMs: number;
  /** When the rule was first checked as it now stands, and when this collector began to check. */
  sinceMs: number;
  awakeMs: number;
  /** Undefined at the rule's first check. */
  seen: Seen | undefined;
  /** What the alert that is firing, and those that have resolved, account for. */
  firing: Period | undefined;
  resolved: Period[];
}

export interface Breach extends Period {
  reading: Reading;
  /** It is a matter of its own, and no continuation of the alert that is firing. */
  isSeparate?: boolean;
}

export interface Judgement {
  /** How things stand now. */
  reading: Reading;
  breach: Breach | undefined;
  seen?: Seen;
}

export const overlaps = (a: Period, b: Period): boolean => a.fromMs < b.toMs && b.fromMs < a.toMs;

export const hull = (a: Period, b: Period): Period => ({
  fromMs: Math.min(a.fromMs, b.fromMs),
  toMs: Math.max(a.toMs, b.toMs),
});
