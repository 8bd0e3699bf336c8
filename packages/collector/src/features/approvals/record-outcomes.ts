import type { Host } from '../../host/host.ts';
import { fingerprintOf } from '../../host/keyring.ts';
import { readListedKeys } from '../../host/listed-keys.ts';
import type { LogRecord } from '../../model/records.ts';
import { inboxRecord } from '../../pipeline/otlp/inbox-record.ts';
import { mergeRecords } from '../../pipeline/otlp/merge-records.ts';
import { scanAmong } from '../../store/read-traces.ts';
import { MAX_TRACE_WEIGHT, RESERVE_WEIGHT } from '../../store/trace-store.ts';
import { expireLapsed } from './expiry.ts';
import { toItem, toState } from './rows.ts';
import { type ApprovalRow, approvalTables, ROW_COLUMNS } from './tables.ts';
import { GONE_AFTER_MS } from './usability.ts';

const BATCH_ROWS = 200;

function recordOf(row: ApprovalRow): LogRecord | [] {
  const { id, status, opened_ms, decided_ms, heard_ms } = row;
  if (status === 'pending' || decided_ms === null) return [];
  // One approval of two decided nothing.
  const { approvers = [], comment = null } = status === 'expired' ? {} : toState(row);
  return inboxRecord(row.trace_id, {
    approvalId: id,
    callId: toItem(row).callId,
    outcome: status,
    approver: approvers.join(', ') || null,
    comment,
    decidedMs: decided_ms,
    waitMs: decided_ms - opened_ms,
    isAgentGone: status === 'expired' && heard_ms !== null && decided_ms >= heard_ms + GONE_AFTER_MS,
  });
}

/** The store drops a record that it has already, so a kill between the two writes, or a second collector, does no harm. */
async function record({ db, traces, redactor }: Host, ids: string[]): Promise<void> {
  const rows = await approvalTables(db.read)
    .selectFrom('approvals')
    .select(ROW_COLUMNS)
    .where('id', 'in', ids)
    .execute();
  const logs = rows.flatMap(recordOf).map((log) => redactor.log(log));
  const byTrace = Map.groupBy(logs, ({ traceId }) => traceId);
  const records = Array.from(byTrace, ([traceId, own]) => mergeRecords(traceId, [{ spans: [], logs: own }]));
  await traces.append(records, { isAddition: true, maxWeight: MAX_TRACE_WEIGHT + RESERVE_WEIGHT });
  await db.write((trx) =>
    approvalTables(trx).updateTable('approvals').set({ recorded: 1 }).where('id', 'in', ids).execute(),
  );
}

/** Notes the outcome of each settled request in the trace that asked, and returns how many. It stays owed until that arrives. */
export async function recordOutcomes(host: Host, signal?: AbortSignal): Promise<number> {
  await expireLapsed(host.db);
  let count = 0;
  for (let after = ''; !signal?.aborted; ) {
    const owed = await approvalTables(host.db.read)
      .selectFrom('approvals')
      .select(['id', 'trace_id'])
      .where('kind', '=', 'approval')
      .where('recorded', '=', 0)
      .where('id', '>', after)
      .where('status', '!=', 'pending')
      .orderBy('id')
      .limit(BATCH_ROWS)
      .execute();
    const traceIds = owed.map(({ trace_id }) => trace_id);
    const stored = new Set<string>();
    for await (const page of scanAmong(host.traces, {}, { traceIds, kind: 'all', withExpired: true }))
      for (const { traceId } of page) stored.add(traceId);
    const ids = owed.flatMap(({ id, trace_id }) => (stored.has(trace_id) ? id : []));
    if (ids.length > 0) await record(host, ids);
    count += ids.length;
    const last = owed[BATCH_ROWS - 1];
    if (!last) break;
    after = last.id;
  }
  return count;
}

/** The same where no collector may be running. A command that lacks the store's key must not write under another. */
export async function recordForCommand(host: Host): Promise<void> {
  const current = fingerprintOf(host.key.ring.current);
  if (!(await readListedKeys(host.db.read)).some(({ fingerprint, lost }) => fingerprint === current && !lost)) return;
  if ((await recordOutcomes(host)) > 0) await host.traces.catchUpAll();
}
