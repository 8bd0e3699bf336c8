import { hash } from 'node:crypto';
import { setImmediate as nextTask } from 'node:timers/promises';
import type { Host } from '../../../host/host.ts';
import type { Queries } from '../../../store/database/database.ts';
import type { WithAlerts } from '../config.ts';
import type { Rule } from '../rules/config.ts';
import { storedRules } from '../rules/rule-filters.ts';
import { type AlertRow, alertTables, type RuleRow } from '../tables.ts';
import { applyJudgement, periodOf } from './alert-state.ts';
import { judge, lookBackMs } from './judge.ts';
import type { Judgement } from './judgement.ts';
import { TallyCache } from './tally-cache.ts';

interface Checked extends Judgement {
  rule: Rule;
  firing: AlertRow | undefined;
  state: RuleRow;
}

function fingerprintOf({ name: _name, channels: _channels, ...condition }: Rule): string {
  return hash('sha256', JSON.stringify(condition), 'base64url');
}

async function readStates(queries: Queries): Promise<Map<string, RuleRow>> {
  const rows = await alertTables(queries).selectFrom('alert_rules').selectAll().execute();
  return new Map(rows.map((row) => [row.id, row]));
}

/** Checks the config's rules. Any number of collectors may do so on one database. */
export class RuleChecker {
  readonly #host: Host<WithAlerts>;
  readonly #rules: Rule[];
  readonly #cache: TallyCache;
  #awakeMs: number | undefined;

  constructor(host: Host<WithAlerts>) {
    this.#host = host;
    this.#rules = storedRules(host);
    this.#cache = new TallyCache(host, this.#rules);
  }

  async check(nowMs: number, signal?: AbortSignal): Promise<void> {
    const { db, config } = this.#host;
    this.#awakeMs ??= nowMs;
    const states = await readStates(db.read);
    // What another collector has just checked is left alone.
    const due = this.#rules.filter(
      ({ id }) => Math.abs(nowMs - (states.get(id)?.checked_ms ?? 0)) >= config.alerts.check_every / 2,
    );
    if (due.length === 0) return;

    const alerts = await alertTables(db.read)
      .selectFrom('alerts')
      .selectAll()
      .where((eb) => eb('resolved_ms', 'is', null).or('resolved_ms', '>', nowMs - Math.max(...due.map(lookBackMs))))
      .execute();
    const alertsByRule = Map.groupBy(alerts, (alert) => alert.rule_id);
    await this.#cache.refresh(nowMs, signal);
    const results: Checked[] = [];
    for (const rule of due) {
      results.push(this.#judge(rule, states.get(rule.id), alertsByRule.get(rule.id) ?? [], nowMs));
      await nextTask();
    }

    await db.write(async (trx) => {
      const latest = await readStates(trx);
      for (const result of results) {
        const { state } = result;
        // If another collector got in first, all that was read for this rule may be out of date.
        if (latest.get(state.id)?.checked_ms !== states.get(state.id)?.checked_ms) continue;
        await alertTables(trx)
          .insertInto('alert_rules')
          .values(state)
          .onConflict((conflict) => conflict.column('id').doUpdateSet(state))
          .execute();
        await applyJudgement(this.#host, trx, result, nowMs);
      }
    });
  }

  #judge(rule: Rule, stored: RuleRow | undefined, alerts: AlertRow[], nowMs: number): Checked {
    const fingerprint = fingerprintOf(rule);
    const before = stored?.fingerprint === fingerprint ? stored : undefined;
    const sinceMs = before?.since_ms ?? nowMs;
    const firing = alerts.find((alert) => alert.resolved_ms === null);
    const judgement = judge(rule, {
      series: this.#cache.seriesOf(rule, nowMs),
      nowMs,
      sinceMs,
      awakeMs: this.#awakeMs ?? nowMs,
      seen: before && JSON.parse(before.seen),
      firing: firing && periodOf(firing),
      resolved: alerts.filter((alert) => alert !== firing).map(periodOf),
    });
    const state = {
      id: rule.id,
      fingerprint,
      since_ms: sinceMs,
      checked_ms: nowMs,
      seen: JSON.stringify(judgement.seen ?? []),
      reading: JSON.stringify(judgement.reading),
    };
    return { ...judgement, rule, firing, state };
  }
}
