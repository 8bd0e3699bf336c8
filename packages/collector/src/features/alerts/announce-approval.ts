import type { Host } from '../../host/host.ts';
import type { Queries } from '../../store/database/database.ts';
import type { WithAlerts } from './config.ts';
import { channelsFor } from './config.ts';
import { enqueue } from './outbox/enqueue.ts';
import type { ApprovalNotice } from './wording/message.ts';

/** Queues a message to the alert channels, in the transaction that opens the request. The names are already redacted. */
export function announceApproval({ config }: Host<WithAlerts>, trx: Queries, notice: ApprovalNotice): Promise<void> {
  const channels = channelsFor(config.alerts, config.alerts.approvals);
  return enqueue(trx, channels, { kind: 'approval.requested', ...notice }, Date.now());
}
