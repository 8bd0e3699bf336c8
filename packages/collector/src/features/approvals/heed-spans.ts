import { DECISION } from '@navlog/sdk/conventions';
import type { Host } from '../../host/host.ts';
import type { Span } from '../../model/records.ts';
import { idsOf, readablePages } from '../../store/read-traces.ts';
import type { TraceEntry } from '../../store/trace-store.ts';
import { settleRow, withdrawRow } from './expiry.ts';
import { updateRow } from './rows.ts';
import type { ApprovalRow } from './tables.ts';

export interface AskingTrace extends Pick<TraceEntry, 'traceId' | 'weight'> {
  /** Its requests that can still be approved or used. */
  requests: Pick<ApprovalRow, 'id' | 'waits'>[];
}

/** What an agent's own spans say that it does about a request. */
function stanceIn(spans: readonly Span[], id: string): 'gave_up' | 'waits' | 'has_ticket' | undefined {
  const own = spans.filter(({ attributes, disputed }) => !disputed && attributes[DECISION.approvalId] === id);
  const outcomes = own.flatMap(({ attributes }) => attributes[DECISION.approvalOutcome] ?? []);
  if (outcomes.includes('expired')) return 'gave_up';
  if (own.length === 0 || outcomes.length > 0) return undefined;
  return own.every(({ attributes }) => attributes[DECISION.inProgress] === true) ? 'waits' : 'has_ticket';
}

async function heed({ db }: Host, { requests }: AskingTrace, spans: readonly Span[]): Promise<void> {
  for (const { id, waits } of requests) {
    const stance = stanceIn(spans, id);
    if (stance === undefined || (stance !== 'gave_up' && waits !== null)) continue;
    await db.write(async (trx) => {
      const row = await settleRow(trx, id);
      if (!row) return;
      if (stance === 'gave_up') await withdrawRow(trx, row);
      else if (stance === 'has_ticket') await updateRow(trx, row, { waits: 0, heard_ms: null });
      else if (row.status === 'pending') await updateRow(trx, row, { heard_ms: Date.now() });
    });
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
