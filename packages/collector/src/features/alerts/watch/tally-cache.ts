import { setImmediate as nextTask } from 'node:timers/promises';
import type { Store } from '../../../host/open-store.ts';
import { type CallFacts, statusAt } from '../../../model/facts.ts';
import { compileFilter, type FilterableTurn } from '../../../model/match-filter.ts';
import { decodeFacts } from '../../../store/format/facts-codec.ts';
import { readBuckets, readSummaries } from '../../../store/sql/aggregate/read-summaries.ts';
import { BUCKET_MS, bucketOf } from '../../../store/sql/derived/buckets.ts';
import type { DashboardConfig } from '../../dashboard/config.ts';
import { MINUTE_MS, type Rule } from './config.ts';
import { lookBackMs } from './judge.ts';
import { countedFilter, sampleFilter } from './rule-filters.ts';
import { emptyTally, minuteOf, Series, type Tally } from './series.ts';

/** An agent's clock may run this far ahead, and its turns still show that it is alive. */
const CLOCK_SKEW_MS = 5 * MINUTE_MS;

interface TalliedBucket {
  /** Null when the clock alone may change the tallies, as it does when a running turn comes to count as killed. */
  version: number | null;
  byRule: Map<Rule, Map<number, Tally>>;
}

/** Each rule's tallies by minute. A quarter hour is read again only when a turn in it has changed. */
export class TallyCache {
  readonly #store: Pick<Store, 'db' | 'config'>;
  #buckets = new Map<number, TalliedBucket>();

  constructor(store: Pick<Store, 'db' | 'config'>) {
    this.#store = store;
  }

  async refresh(nowMs: number, signal?: AbortSignal): Promise<void> {
    const { db, config } = this.#store;
    const fromMs = nowMs - Math.max(...config.alerts.rules.map(lookBackMs));
    const fresh = new Map<number, TalliedBucket>();
    for (const { start_ms: startMs, version } of await readBuckets(db.read, fromMs, nowMs + CLOCK_SKEW_MS)) {
      const known = this.#buckets.get(startMs);
      fresh.set(startMs, known?.version === version ? known : await this.#read(startMs, version, nowMs, signal));
    }
    this.#buckets = fresh;
  }

  seriesOf(rule: Rule, nowMs: number): Series {
    const series = new Series();
    const [first, last] = [minuteOf(nowMs - lookBackMs(rule)), minuteOf(nowMs + CLOCK_SKEW_MS)];
    for (const { byRule } of this.#buckets.values()) {
      for (const [minute, tally] of byRule.get(rule) ?? [])
        if (minute >= first && minute <= last) series.add(minute, tally);
    }
    return series;
  }

  /** Rows are read after their version, so a write in between only causes another read. */
  async #read(startMs: number, version: number, nowMs: number, signal?: AbortSignal): Promise<TalliedBucket> {
    const { db, config } = this.#store;
    const rules = config.alerts.rules.filter((rule) => startMs >= bucketOf(nowMs - lookBackMs(rule)));
    const counters = rules.map((rule) => ({
      rule,
      matches: compileFilter(countedFilter(rule), nowMs),
      samples: compileFilter(sampleFilter(rule), nowMs),
      tallies: new Map<number, Tally>(),
    }));
    let hasRunning = false;
    for await (const rows of readSummaries(db.read, startMs, startMs + BUCKET_MS)) {
      for (const row of rows) {
        const turn = { startedMs: row.started_ms, user: null, facts: decodeFacts(row.facts) };
        const minute = minuteOf(turn.startedMs);
        hasRunning ||= statusAt(turn.facts, turn.startedMs, nowMs) === 'running';
        for (const { rule, matches, samples, tallies } of counters) {
          const isMatch = matches(turn);
          if (!isMatch && !samples(turn)) continue;
          const tally = tallies.get(minute) ?? emptyTally();
          tallies.set(minute, tally);
          tally.sample++;
          if (isMatch) addMatch(tally, turn);
          if (isMatch && rule.type === 'budget')
            addSpend(tally, turn.facts.calls, rule.daily.currency, config.dashboard);
        }
      }
      await nextTask();
      signal?.throwIfAborted();
    }
    const followsClock = hasRunning && rules.some((rule) => countedFilter(rule).status !== undefined);
    return {
      version: followsClock ? null : version,
      byRule: new Map(counters.map(({ rule, tallies }) => [rule, tallies])),
    };
  }
}

function addMatch(tally: Tally, { startedMs, facts }: FilterableTurn): void {
  tally.matches++;
  tally.lastStartMs = startedMs;
  tally.lastActiveMs = Math.max(tally.lastActiveMs, startedMs + facts.durationMs);
}

/** Other currencies count where the dashboard's rates lead from them to the budget's. */
function addSpend(tally: Tally, calls: CallFacts[], target: string, { currency: base, rates }: DashboardConfig): void {
  const worth = (name: string): number => (name === base ? 1 : (Object.hasOwn(rates, name) && rates[name]) || NaN);
  for (const { kind, calls: times, currency, amount } of calls) {
    // A tool with no price is free; a model with none is unknown.
    if (currency === null && kind === 'tool') continue;
    const rate = currency === target ? 1 : currency === null ? NaN : worth(currency) / worth(target);
    if (Number.isNaN(rate)) tally.uncounted += times;
    else tally.spent += amount * rate;
  }
}
