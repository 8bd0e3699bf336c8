import type { Host } from '../../host/host.ts';
import type { Queries } from '../../store/database/database.ts';
import type { WithAlerts } from './config.ts';
import { channelsFor } from './config.ts';
import { enqueue } from './outbox/enqueue.ts';
import { alertTables } from './tables.ts';
import type { ApprovalNotice } from './wording/message.ts';

/** An announcement waits this long for the origins of its arguments, and for no more than this share of the timeout. */
const ORIGINS_WAIT = { ms: 5000, share: 0.1 };

/** Queues a message to the alert channels, in the transaction that opens the request. The names are already redacted. */
export function announceApproval({ config }: Host<WithAlerts>, trx: Queries, notice: ApprovalNotice): Promise<void> {
  const channels = channelsFor(config.alerts, config.alerts.approvals);
  const nowMs = Date.now();
  const waitMs = Math.min(ORIGINS_WAIT.ms, Math.floor((notice.expiresMs - nowMs) * ORIGINS_WAIT.share));
  return enqueue(trx, channels, { kind: 'approval.requested', ...notice }, nowMs, nowMs + waitMs);
}

/** Adds what the origins showed to an announcement that has not been tried, and lets it go. */
export async function completeAnnouncement(
  trx: Queries,
  { id, expiresMs, doubts }: Pick<ApprovalNotice, 'id' | 'expiresMs' | 'doubts'>,
): Promise<void> {
  const tables = alertTables(trx);
  const unsent = await tables
    .selectFrom('alert_deliveries')
    .select(['id', 'message', 'queued_ms'])
    .where('status', '=', 'pending')
    .where('attempts', '=', 0)
    .where('expires_ms', '=', expiresMs)
    .execute();
  for (const row of unsent) {
    const notice: Partial<ApprovalNotice> = JSON.parse(row.message ?? '{}');
    if (notice.id !== id) continue;
    const change = { message: JSON.stringify({ ...notice, doubts }), due_ms: row.queued_ms };
    await tables.updateTable('alert_deliveries').set(change).where('id', '=', row.id).execute();
  }
}
