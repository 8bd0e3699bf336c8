import { randomBytes } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { openChannel } from '../../packages/collector/src/features/alerts/channels/open-channel.ts';
import { alertsConfigSchema } from '../../packages/collector/src/features/alerts/config.ts';
import { deliverNext } from '../../packages/collector/src/features/alerts/outbox/deliver-next.ts';
import { readAlertStatus, readAlerts } from '../../packages/collector/src/features/alerts/read-alerts.ts';
import { tidyAlerts } from '../../packages/collector/src/features/alerts/tidy-alerts.ts';
import { RuleChecker } from '../../packages/collector/src/features/alerts/watch/rule-checker.ts';
import { dashboardConfigSchema } from '../../packages/collector/src/features/dashboard/config.ts';
import { listSessions } from '../../packages/collector/src/features/sessions/list-sessions.ts';
import { ingestRequests } from '../../packages/collector/src/host/ingest-requests.ts';
import { createHost } from '../../packages/collector/src/host/open-host.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { FEATURES } from '../../packages/collector/src/server/features.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { WriteLock } from '../../packages/collector/src/store/database/sqlite/write-lock.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const NOON = Date.UTC(2025, 5, 10, 12, 0, 30);

const KEY = randomBytes(32);
const LOCK = WriteLock.memory();

/** The spans of a whole turn with one verdict. */
export function turnAt(startMs: number, outcome = 'deny', { rule = 'no-refunds', tool = 'refund', ...options } = {}) {
  const turn = newTurn({ startMs, ...options });
  return [turn.verdict(outcome, { rule, tool }), turn.root()];
}

export const turnsAt = (count: number, ...turn) => Array.from({ length: count }, () => turnAt(...turn)).flat();

/** A collector's alert work, in process, on a clock that the test moves. */
export async function openRig(location: string, alerts: object, dashboard = {}) {
  const config = {
    ...readConfig(undefined),
    log_level: 'silent',
    alerts: alertsConfigSchema.parse(alerts),
    dashboard: dashboardConfigSchema.parse(dashboard),
  };
  const db = await openDatabase(location, { features: FEATURES, lockMemory: LOCK });
  onTestFinished(() => db.close());
  const store = { ...createHost(config, FEATURES, db, KEY), publicUrl: () => 'http://navlog.localhost/team' };
  const checker = new RuleChecker(store);
  const history = async () => (await readAlerts(store, { limit: 1000 })).alerts.reverse();
  return {
    store,
    history,
    status: () => readAlertStatus(store),
    tidy: (nowMs: number) => tidyAlerts(store, nowMs),
    async record(spans: object[]) {
      await ingestRequests(store, [{ signal: 'traces', encoding: 'json', body: Buffer.from(exportRequest(spans)) }]);
      await store.traces.catchUpAll();
    },
    /** Checks the rules, and gives the state of every alert so far. */
    async check(nowMs: number) {
      await checker.check(nowMs);
      return (await history()).map(({ resolution }) => resolution ?? 'firing');
    },
    /** Makes every attempt that is due. */
    async deliver(nowMs: number) {
      for (const [name, settings] of Object.entries(config.alerts.channels)) {
        while (await deliverNext(store, openChannel(name, settings), () => nowMs));
      }
    },
    async sessions(filter: object) {
      return (await listSessions(store, { ...filter, limit: 1000 })).sessions.map(({ id }) => id).sort();
    },
  };
}
