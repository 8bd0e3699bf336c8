import { DECISION } from '@navlog/sdk/conventions';
import type { Host } from '../../host/host.ts';
import type { Span } from '../../model/records.ts';
import type { Queries } from '../../store/database/database.ts';
import { idsOf, readablePages } from '../../store/read-traces.ts';
import type { TraceEntry } from '../../store/trace-store.ts';
import { settleRow, withdrawRow } from './expiry.ts';
import { followTurn } from './follow-turn.ts';
import { readRow, updateRow } from './rows.ts';
import type { ApprovalRow } from './tables.ts';

export interface AskingTrace extends Pick<TraceEntry, 'traceId' | 'weight'> {
  /** Its requests that can still be approved or used. */
  requests: Pick<ApprovalRow, 'id' | 'status' | 'waits'>[];
}

const isRunning = ({ attributes }: Span): boolean => attributes[DECISION.inProgress] === true;

async function giveUp(trx: Queries, id: string): Promise<void> {
  const row = await settleRow(trx, id);
  if (row) await withdrawRow(trx, row);
}

/** The span of a call that waits is sent again and again as running. That of a ticket ends, with no outcome. */
async function learnWhetherItWaits(trx: Queries, id: string, reports: Span[]): Promise<void> {
  const row = await readRow(trx, id);
  if (!row) return;
  const heardMs = reports.reduce((ms, { arrivedMs }) => Math.max(ms, arrivedMs || Date.now()), row.heard_ms ?? 0);
  await updateRow(trx, row, reports.every(isRunning) ? { heard_ms: heardMs } : { waits: 0, heard_ms: null });
}

async function heed({ db, traces }: Host, { requests }: AskingTrace, spans: Span[]): Promise<void> {
  const byRequest = Map.groupBy(spans, ({ attributes, disputed }) => !disputed && attributes[DECISION.approvalId]);
  for (const { id, waits } of requests) {
    await followTurn({ db, traces }, id);
    const reports = byRequest.get(id) ?? [];
    const outcomes = reports.flatMap(({ attributes }) => attributes[DECISION.approvalOutcome] ?? []);
    if (outcomes.includes('expired')) await db.write((trx) => giveUp(trx, id));
    else if (waits === null && reports.length > 0 && outcomes.length === 0)
      await db.write((trx) => learnWhetherItWaits(trx, id, reports));
  }
}

/** Spans outlast an outage that a withdrawal does not, and tell a ticket from a call that waits where the request did not. */
export async function heedSpans(host: Host, asking: AskingTrace[]): Promise<void> {
  for await (const page of readablePages([asking])) {
    const traces = await host.traces.read({}, idsOf(page));
    const spans = new Map(traces.map(({ record }) => [record?.traceId, record?.spans]));
    for (const trace of page) await heed(host, trace, spans.get(trace.traceId) ?? []);
  }
}
