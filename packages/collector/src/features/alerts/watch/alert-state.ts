import type { Host } from '../../../host/host.ts';
import type { Period, TurnFilter } from '../../../model/filter.ts';
import type { Queries } from '../../../store/database/database.ts';
import type { Alert, Reading } from '../api.ts';
import type { WithAlerts } from '../config.ts';
import { enqueue } from '../outbox/enqueue.ts';
import type { Rule } from '../rules/config.ts';
import { during } from '../rules/rule-filters.ts';
import { type AlertDetails, type AlertRow, alertTables } from '../tables.ts';
import { summarizeRule } from '../wording/summarize-rule.ts';
import { type Breach, hull, type Judgement } from './judgement.ts';

export const periodOf = (alert: AlertRow): Period => ({ fromMs: alert.from_ms, toMs: alert.to_ms });

/** Finds all the sessions that an alert accounts for. A silence has none, so it leads to those around it. */
export function alertFilter(alert: AlertRow, { rule, reading }: AlertDetails): TurnFilter {
  return rule.type === 'silence' ? reading.filter : during(reading.filter, periodOf(alert));
}

async function fire(
  { config }: Host<WithAlerts>,
  trx: Queries,
  rule: Rule,
  breach: Breach,
  nowMs: number,
): Promise<void> {
  const details: AlertDetails = { rule: summarizeRule(rule, config), reading: breach.reading };
  const { id } = await alertTables(trx)
    .insertInto('alerts')
    .values({
      rule_id: rule.id,
      fired_ms: nowMs,
      held_ms: nowMs,
      from_ms: breach.fromMs,
      to_ms: breach.toMs,
      details: JSON.stringify(details),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const { filter } = breach.reading;
  await enqueue(trx, details.rule.channels, { kind: 'alert.firing', id, ...details, filter, firedMs: nowMs }, nowMs);
}

/** The channels that were told of the firing are told of its end. */
export async function resolveAlert(
  trx: Queries,
  alert: AlertRow,
  end: { resolution: NonNullable<Alert['resolution']>; reading: Reading | null },
  nowMs: number,
): Promise<void> {
  const { id, fired_ms: firedMs } = alert;
  const details: AlertDetails = JSON.parse(alert.details);
  await alertTables(trx)
    .updateTable('alerts')
    .set({ resolved_ms: nowMs, resolution: end.resolution })
    .where('id', '=', id)
    .execute();
  const { rule } = details;
  const filter = alertFilter(alert, details);
  await enqueue(trx, rule.channels, { kind: 'alert.resolved', id, rule, ...end, filter, firedMs }, nowMs);
}

/** Fires, prolongs or resolves a rule's alert. */
export async function applyJudgement(
  host: Host<WithAlerts>,
  trx: Queries,
  { rule, firing, reading, breach }: Judgement & { rule: Rule; firing: AlertRow | undefined },
  nowMs: number,
): Promise<void> {
  if (firing && breach && !breach.isSeparate) {
    const { fromMs, toMs } = hull(periodOf(firing), breach);
    await alertTables(trx)
      .updateTable('alerts')
      .set({ held_ms: nowMs, from_ms: fromMs, to_ms: toMs })
      .where('id', '=', firing.id)
      .execute();
    return;
  }
  // Waiting keeps a figure that hovers at its threshold from firing again and again.
  const waitMs = 'resolve_after' in rule ? rule.resolve_after : -Infinity;
  if (firing && nowMs - firing.held_ms >= waitMs)
    await resolveAlert(trx, firing, { resolution: 'cleared', reading }, nowMs);
  if (breach) await fire(host, trx, rule, breach, nowMs);
}
