import { randomUUID } from 'node:crypto';
import type { Queries } from '../../../store/database/database.ts';
import { insertRows } from '../../../store/database/in-batches.ts';
import { alertTables } from '../tables.ts';
import type { QueuedMessage } from '../wording/message.ts';

/** Call it in the transaction that does what the message tells of, so that neither is stored without the other. */
export function enqueue(
  trx: Queries,
  channels: string[],
  message: QueuedMessage,
  nowMs: number,
  dueMs = nowMs,
): Promise<void> {
  return insertRows(
    alertTables(trx),
    'alert_deliveries',
    channels.map((channel) => ({
      message_id: randomUUID(),
      alert_id: message.kind === 'alert.firing' || message.kind === 'alert.resolved' ? message.id : null,
      digest_id: message.kind === 'digest' ? message.id : null,
      channel,
      kind: message.kind,
      status: 'pending' as const,
      queued_ms: nowMs,
      due_ms: dueMs,
      expires_ms: message.kind === 'approval.requested' ? message.expiresMs : null,
      attempts: 0,
      attempted_ms: 0,
      message: JSON.stringify(message),
    })),
  );
}
