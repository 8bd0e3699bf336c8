import type { Host } from '../../../host/host.ts';
import { instantsOf, type Period } from '../../../model/filter.ts';
import { QUARTER_MS, quarterOf } from '../../../store/aggregation.ts';
import type { WithAlerts } from '../config.ts';
import { DAY_MS, MINUTE_MS, type Rule } from '../rules/config.ts';
import { countedFilter } from '../rules/rule-filters.ts';
import { countMinutes } from './count-minutes.ts';
import { lookBackMs } from './judge.ts';
import { minuteOf, Series, type Tally } from './series.ts';

/** An agent's clock may run this far ahead, and its turns still show that it is alive. */
const CLOCK_SKEW_MS = 5 * MINUTE_MS;
/** Bounds the answer to one query. */
const MAX_RUN_MS = DAY_MS;

interface TalliedQuarter {
  /** Null when the clock alone may change the tallies, as it does when a running turn comes to count as killed. */
  version: number | null;
  byRule: Map<Rule, Map<number, Tally>>;
}

/** Each rule's tallies by minute. A quarter hour is counted again only when a turn in it has changed. */
export class TallyCache {
  readonly #host: Pick<Host<WithAlerts>, 'traces' | 'config'>;
  readonly #rules: Rule[];
  #quarters = new Map<number, TalliedQuarter>();

  constructor(host: Pick<Host<WithAlerts>, 'traces' | 'config'>, rules: Rule[]) {
    this.#host = host;
    this.#rules = rules;
  }

  /** Turns are counted after their versions are read, so a write in between only causes another count. */
  async refresh(nowMs: number, signal?: AbortSignal): Promise<void> {
    const fromMs = quarterOf(nowMs - Math.max(...this.#rules.map(lookBackMs)));
    const period = instantsOf({ fromMs, toMs: quarterOf(nowMs + CLOCK_SKEW_MS) + QUARTER_MS });
    const { quarters } = await this.#host.traces.aggregate(period, { quarters: { kind: 'quarters' } });
    const fresh = new Map<number, TalliedQuarter>();
    // Stretches that have changed, with no unchanged quarter hour inside.
    const runs: Period[] = [];
    let run: Period | undefined;
    for (const { startMs, version } of quarters) {
      const known = this.#quarters.get(startMs);
      const isKnown = known !== undefined && version !== null && known.version === version;
      fresh.set(startMs, isKnown ? known : { version, byRule: new Map() });
      if (isKnown) {
        run = undefined;
        continue;
      }
      if (run && startMs - run.fromMs < MAX_RUN_MS) run.toMs = startMs + QUARTER_MS;
      else {
        run = { fromMs: startMs, toMs: startMs + QUARTER_MS };
        runs.push(run);
      }
    }
    for (const changed of runs) await this.#count(changed, fresh, nowMs, signal);
    this.#quarters = fresh;
  }

  seriesOf(rule: Rule, nowMs: number): Series {
    const series = new Series();
    const [first, last] = [minuteOf(nowMs - lookBackMs(rule)), minuteOf(nowMs + CLOCK_SKEW_MS)];
    for (const { byRule } of this.#quarters.values()) {
      for (const [minute, tally] of byRule.get(rule) ?? [])
        if (minute >= first && minute <= last) series.add(minute, tally);
    }
    return series;
  }

  async #count(run: Period, into: Map<number, TalliedQuarter>, nowMs: number, signal?: AbortSignal): Promise<void> {
    const rules = this.#rules.filter((rule) => run.toMs > nowMs - lookBackMs(rule));
    const counted = await countMinutes(this.#host, rules, run, { nowMs, signal });
    // A turn may have come into a quarter hour that was empty when the versions were read. The next check finds it.
    const quarterAt = (minute: number): TalliedQuarter | undefined => into.get(quarterOf(minute * MINUTE_MS));
    for (const [rule, minutes] of counted.byRule) {
      for (const [minute, tally] of minutes) {
        const byRule = quarterAt(minute)?.byRule;
        byRule?.set(rule, (byRule.get(rule) ?? new Map()).set(minute, tally));
      }
    }
    if (rules.every((rule) => countedFilter(rule).status === undefined)) return;
    for (const quarter of counted.running.flatMap((minute) => quarterAt(minute) ?? [])) quarter.version = null;
  }
}
