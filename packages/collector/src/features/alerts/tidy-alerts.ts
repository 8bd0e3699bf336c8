import type { Host } from '../../host/host.ts';
import type { Wording } from '../../model/wording.ts';
import type { Queries } from '../../store/database/database.ts';
import type { WithAlerts } from './config.ts';
import { DAY_MS, MINUTE_MS } from './rules/config.ts';
import { alertTables } from './tables.ts';
import { resolveAlert } from './watch/alert-state.ts';

/** While collectors restart one by one with a new config, each leaves alone what another is still looking after. */
const ABANDONED_RULE_MS = 2 * MINUTE_MS;
/** Longer than any wait between attempts. */
const ABANDONED_CHANNEL_MS = 120 * MINUTE_MS;
const HISTORY_MS = 90 * DAY_MS;
const ANNOUNCEMENT_HISTORY_MS = 7 * DAY_MS;
const BATCH_ROWS = 500;

const EXPIRED: Wording = { en: 'The request expired before it could be announced', zh: '请求在通知发出前已过期' };
const NO_CHANNEL: Wording = { en: 'The channel is no longer in the config', zh: '该渠道已不在配置中' };

type Chore = (trx: Queries) => Promise<unknown>;

async function findChores(
  queries: Queries,
  { config }: Pick<Host<WithAlerts>, 'config'>,
  nowMs: number,
): Promise<Chore[]> {
  const tables = alertTables(queries);
  const ids = async (query: { limit(rows: number): { execute(): Promise<{ id: number }[]> } }): Promise<number[]> =>
    (await query.limit(BATCH_ROWS).execute()).map(({ id }) => id);
  const deliveries = tables.selectFrom('alert_deliveries').select('id');
  const pending = deliveries.where('status', '=', 'pending');
  const channels = Object.keys(config.alerts.channels);

  const unchecked = await tables
    .selectFrom('alert_rules')
    .select('id')
    .where('checked_ms', '<', nowMs - ABANDONED_RULE_MS)
    .execute();
  const removed = unchecked.filter(({ id }) => !config.alerts.rules.some((rule) => rule.id === id));
  const expired = await ids(pending.where('expires_ms', '<=', nowMs));
  const stranded = await ids(
    pending
      .where('queued_ms', '<', nowMs - ABANDONED_CHANNEL_MS)
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom('alert_deliveries as recent')
              .select('recent.id')
              .whereRef('recent.channel', '=', 'alert_deliveries.channel')
              .where('recent.attempted_ms', '>', nowMs - ABANDONED_CHANNEL_MS),
          ),
        ),
      )
      .$if(channels.length > 0, (query) => query.where('channel', 'not in', channels)),
  );
  const oldAlerts = await ids(
    tables
      .selectFrom('alerts')
      .select('id')
      .where('resolved_ms', '<', nowMs - HISTORY_MS),
  );
  const oldAnnouncements = await ids(
    deliveries
      .where('alert_id', 'is', null)
      .where('queued_ms', '<', nowMs - ANNOUNCEMENT_HISTORY_MS)
      .where('status', '!=', 'pending'),
  );

  const chores = removed.map(
    ({ id }): Chore =>
      (trx) =>
        retireRule(trx, id, nowMs),
  );
  if (expired.length > 0) chores.push((trx) => giveUp(trx, expired, EXPIRED));
  if (stranded.length > 0) chores.push((trx) => giveUp(trx, stranded, NO_CHANNEL));
  if (oldAlerts.length > 0)
    chores.push(
      (trx) => alertTables(trx).deleteFrom('alerts').where('id', 'in', oldAlerts).execute(),
      (trx) => alertTables(trx).deleteFrom('alert_deliveries').where('alert_id', 'in', oldAlerts).execute(),
    );
  if (oldAnnouncements.length > 0)
    chores.push((trx) => alertTables(trx).deleteFrom('alert_deliveries').where('id', 'in', oldAnnouncements).execute());
  return chores;
}

async function retireRule(trx: Queries, id: string, nowMs: number): Promise<void> {
  const tables = alertTables(trx);
  await tables.deleteFrom('alert_rules').where('id', '=', id).execute();
  const firing = await tables
    .selectFrom('alerts')
    .selectAll()
    .where('resolved_ms', 'is', null)
    .where('rule_id', '=', id)
    .executeTakeFirst();
  if (firing) await resolveAlert(trx, firing, { resolution: 'rule_removed', reading: null }, nowMs);
}

async function giveUp(trx: Queries, ids: number[], cause: Wording): Promise<void> {
  await alertTables(trx)
    .updateTable('alert_deliveries')
    .set((eb) => ({ status: 'failed', message: null, error: eb.fn.coalesce('error', eb.val(JSON.stringify(cause))) }))
    .where('id', 'in', ids)
    .execute();
}

/**
 * Resolves the alerts of removed rules, gives up messages that can no longer go, and drops old history, a batch at a
 * time. It takes the write lock only when there is something to do, and then returns true.
 */
export async function tidyAlerts(host: Pick<Host<WithAlerts>, 'db' | 'config'>, nowMs: number): Promise<boolean> {
  if ((await findChores(host.db.read, host, nowMs)).length === 0) return false;
  await host.db.write(async (trx) => {
    for (const chore of await findChores(trx, host, nowMs)) await chore(trx);
  });
  return true;
}
