import type { Host } from '../../../host/host.ts';
import type { Queries } from '../../../store/database/database.ts';
import { channelsFor, type WithAlerts } from '../config.ts';
import { enqueue } from '../outbox/enqueue.ts';
import { alertTables } from '../tables.ts';
import type { Digest } from './config.ts';
import { readDigest } from './read-digest.ts';
import { editionOf } from './schedule.ts';

async function lastDayOf(queries: Queries, id: string): Promise<string | undefined> {
  const rows = alertTables(queries).selectFrom('alert_digests').select('last_day');
  return (await rows.where('id', '=', id).executeTakeFirst())?.last_day;
}

/**
 * Queues a digest's latest edition unless some collector has. After an outage only the latest goes out, and a new
 * digest waits for its next.
 */
export async function queueDigest(
  host: Host<WithAlerts>,
  digest: Digest,
  nowMs: number,
  signal?: AbortSignal,
): Promise<void> {
  const { id, channels } = digest;
  const edition = editionOf(digest, nowMs);
  const covered = await lastDayOf(host.db.read, id);
  if (covered !== undefined && covered >= edition.lastDay) return;
  const notice = covered === undefined ? undefined : await readDigest(host, digest, edition, { nowMs, signal });
  await host.db.write(async (trx) => {
    if ((await lastDayOf(trx, id)) !== covered) return;
    const row = { id, last_day: edition.lastDay };
    await alertTables(trx)
      .insertInto('alert_digests')
      .values(row)
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
    if (notice) await enqueue(trx, channelsFor(host.config.alerts, channels), notice, nowMs);
  });
}
