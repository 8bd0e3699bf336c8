import type { Host } from '../../host/host.ts';
import { storedFilter } from '../../pipeline/redact/stored-filter.ts';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import type { Alert, AlertPage, AlertStatus, Delivery, Reading } from './api.ts';
import type { WithAlerts } from './config.ts';
import { channelsFor } from './config.ts';
import { editionOf } from './digests/schedule.ts';
import { summarizeDigest } from './digests/summarize-digest.ts';
import { type AlertDetails, type AlertRow, alertTables, type DeliveryRow } from './tables.ts';
import { alertFilter } from './watch/alert-state.ts';
import { alertsWithin, rulesWithin, staysWithin } from './within-reach.ts';
import { summarizeRule } from './wording/summarize-rule.ts';

/** How many alerts are read at once where some may be other teams'. */
const SIFTED_ROWS = 500;

const instantOrNull = (ms: number | null | undefined): string | null => (ms ? new Date(ms).toISOString() : null);

function toDelivery({ channel, kind, status, attempts, ...row }: DeliveryRow): Delivery {
  return {
    channel,
    kind,
    status,
    attempts,
    attemptedAt: instantOrNull(row.attempted_ms),
    nextAttemptAt: status === 'pending' ? instantOrNull(row.due_ms) : null,
    error: row.error === null ? null : JSON.parse(row.error),
  };
}

async function toAlerts(queries: Queries, rows: AlertRow[]): Promise<Alert[]> {
  const deliveries = await inBatches(
    rows.map(({ id }) => id),
    (ids) =>
      alertTables(queries)
        .selectFrom('alert_deliveries')
        .selectAll()
        .where('alert_id', 'in', ids)
        .orderBy('id')
        .execute(),
  );
  const byAlert = Map.groupBy(deliveries, (delivery) => delivery.alert_id);
  return rows.map((row) => {
    const details: AlertDetails = JSON.parse(row.details);
    return {
      id: row.id,
      ...details,
      filter: alertFilter(row, details),
      firedAt: new Date(row.fired_ms).toISOString(),
      resolvedAt: instantOrNull(row.resolved_ms),
      resolution: row.resolution,
      deliveries: (byAlert.get(row.id) ?? []).map(toDelivery),
    };
  });
}

/** Newest first. */
export async function readAlerts(
  host: Host<WithAlerts>,
  { limit, cursor }: { limit: number; cursor?: number },
): Promise<AlertPage> {
  const queries = host.db.read;
  const isShown = alertsWithin(host);
  const size = host.reach ? Math.max(limit + 1, SIFTED_ROWS) : limit + 1;
  const newest = alertTables(queries).selectFrom('alerts').selectAll().orderBy('id', 'desc').limit(size);
  const rows: AlertRow[] = [];
  for (let before = cursor; rows.length <= limit; ) {
    const read = await (before === undefined ? newest : newest.where('id', '<', before)).execute();
    rows.push(...read.filter(isShown));
    if (read.length < size) break;
    before = read.at(-1)?.id;
  }
  const page = rows.slice(0, limit);
  return { alerts: await toAlerts(queries, page), nextCursor: rows.length > limit ? String(page.at(-1)?.id) : null };
}

async function readDigests(queries: Queries, host: Host<WithAlerts>, nowMs: number): Promise<AlertStatus['digests']> {
  const rows = await alertTables(queries)
    .selectFrom('alert_deliveries')
    .selectAll()
    .where('alert_id', 'is', null)
    .where('kind', '=', 'digest')
    .orderBy('id')
    .execute();
  const digests = host.config.alerts.digests.filter(({ where }) => staysWithin(host.reach, where));
  return digests.map((digest) => {
    const own = rows.filter((row) => row.digest_id === digest.id);
    return {
      ...summarizeDigest(digest, storedFilter(digest.where, host.redactor), host.config),
      nextAt: new Date(editionOf(digest, nowMs, 1).dueMs).toISOString(),
      deliveries: own.filter((row) => row.queued_ms === own.at(-1)?.queued_ms).map(toDelivery),
    };
  });
}

export function readAlertStatus(host: Host<WithAlerts>, nowMs: number = Date.now()): Promise<AlertStatus> {
  const { db, config, reach } = host;
  return db.snapshot(async (trx) => {
    const tables = alertTables(trx);
    const states = await tables.selectFrom('alert_rules').select(['id', 'checked_ms', 'reading']).execute();
    const rules = rulesWithin(host).map((rule) => {
      const state = states.find(({ id }) => id === rule.id);
      const last: Reading | null = state ? JSON.parse(state.reading) : null;
      // Until its next check, a rule that was edited has the reading of what it watched before.
      const reading = last && staysWithin(reach, last.filter) ? last : null;
      return { ...summarizeRule(rule, config), reading, checkedAt: instantOrNull(state?.checked_ms) };
    });

    const digests = await readDigests(trx, host, nowMs);

    const announcers = channelsFor(config.alerts, config.alerts.approvals);
    const channels: AlertStatus['channels'] = [];
    for (const [name, { type }] of Object.entries(config.alerts.channels)) {
      let own = tables.selectFrom('alert_deliveries').where('channel', '=', name);
      if (reach) {
        const telling = (senders: { id: string; channels: string[] }[]): string[] =>
          senders.flatMap(({ id, channels }) => (channels.includes(name) ? id : []));
        const [ruleIds, digestIds] = [telling(rules), telling(digests)];
        if (ruleIds.length + digestIds.length === 0) continue;
        own = own.where((eb) =>
          eb.or([
            ...ruleIds.map((id) =>
              eb('alert_id', 'in', tables.selectFrom('alerts').select('id').where('rule_id', '=', id)),
            ),
            ...digestIds.map((id) => eb('digest_id', '=', id)),
          ]),
        );
      }
      const { pending } = await own
        .select((eb) => eb.fn.countAll<number>().as('pending'))
        .where('status', '=', 'pending')
        .executeTakeFirstOrThrow();
      const last = await own
        .selectAll()
        .where('attempted_ms', '>', 0)
        .orderBy('attempted_ms', 'desc')
        .limit(1)
        .executeTakeFirst();
      const lastAttempt = last ? toDelivery(last) : null;
      channels.push({ name, type, announcesApprovals: announcers.includes(name), pending, lastAttempt });
    }

    const firing = await tables
      .selectFrom('alerts')
      .selectAll()
      .where('resolved_ms', 'is', null)
      .orderBy('id', 'desc')
      .execute();
    return { rules, digests, channels, firing: await toAlerts(trx, firing.filter(alertsWithin(host))) };
  });
}
