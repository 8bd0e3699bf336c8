import type { Reach } from '../model/reach.ts';
import type { Encoding, Signal, TraceRecord } from '../model/records.ts';
import { noteArrival } from '../pipeline/otlp/arrival.ts';
import type { Batch } from '../pipeline/otlp/batch.ts';
import { decodeExport } from '../pipeline/otlp/decode.ts';
import { disownInboxRecord } from '../pipeline/otlp/inbox-record.ts';
import { mergeRecords } from '../pipeline/otlp/merge-records.ts';
import { OtlpError, type OtlpErrorStatus } from '../pipeline/otlp/otlp-error.ts';
import type { Receipt } from '../pipeline/otlp/responses.ts';
import { takeStatedLimit } from '../pipeline/otlp/writers-limit.ts';
import { shortenRecord } from '../pipeline/redact/shorten-record.ts';
import { MAX_TRACE_WEIGHT, RESERVE_WEIGHT } from '../store/trace-store.ts';
import { admitRecords } from './admit-records.ts';
import { countReceived, type Losses } from './count-received.ts';
import type { Host } from './host.ts';
import { placeByTime } from './place-by-time.ts';

export interface ExportRequest {
  signal: Signal;
  encoding: Encoding;
  body: Uint8Array;
  /** What its sender is limited to. */
  reach?: Reach;
  /** It is part of an export that a trusted caller imports, so its spans keep the times of arrival that they state. */
  keepsArrival?: boolean;
  /** Its receipt names the traces that it added to. */
  namesTraces?: boolean;
}

/** Plain data, as it crosses threads. */
export type Outcome = (Receipt & { traceIds?: string[] }) | { refusal: OtlpErrorStatus; message: string };

function tryDecode({ signal, encoding, body, keepsArrival }: ExportRequest, nowMs: number): Batch | OtlpError {
  try {
    const batch = decodeExport(signal, encoding, body);
    for (const span of batch.spans) noteArrival(span, nowMs, keepsArrival);
    for (const origin of batch.sent.keys()) takeStatedLimit(origin, keepsArrival);
    if (!keepsArrival) for (const log of batch.logs) disownInboxRecord(log);
    return batch;
  } catch (error) {
    return error as OtlpError;
  }
}

function redactedTraces({ redactor }: Host, batches: Batch[]): TraceRecord[] {
  const parts = new Map<string, Pick<TraceRecord, 'spans' | 'logs'>>();
  const partOf = (traceId: string): Pick<TraceRecord, 'spans' | 'logs'> => {
    const part = parts.get(traceId) ?? { spans: [], logs: [] };
    parts.set(traceId, part);
    return part;
  };
  for (const { spans, logs } of batches) {
    for (const span of spans) partOf(span.traceId).spans.push(redactor.span(span));
    for (const log of logs) partOf(log.traceId).logs.push(redactor.log(log));
  }
  return Array.from(parts, ([traceId, part]) => mergeRecords(traceId, [part]));
}

const LIMIT = `a trace may hold ${MAX_TRACE_WEIGHT / 2 ** 20} MiB`;

function receiptOf(batch: Batch, shortened: Set<string>, { tooLarge, forbidden }: Losses): Receipt {
  const records = [...batch.spans, ...batch.logs];
  const among = (ids: Pick<ReadonlySet<string>, 'size' | 'has'>): typeof records =>
    ids.size === 0 ? [] : records.filter(({ traceId }) => ids.has(traceId));
  const [lost, outside] = [among(tooLarge).length, among(forbidden)];
  const warning = among(shortened).length > 0 ? `long values were cut, because ${LIMIT}` : '';
  const accepted = records.length - lost - outside.length;
  return {
    accepted,
    rejected: batch.rejected + lost + outside.length,
    rejection: (outside[0] && forbidden.get(outside[0].traceId)) || batch.rejection || (lost > 0 ? LIMIT : warning),
    ...(accepted === 0 && outside.length > 0 && { isForbidden: true }),
  };
}

async function ingestWithin(
  host: Host,
  reach: Reach,
  requests: ExportRequest[],
  isHurried: boolean,
): Promise<Outcome[]> {
  const nowMs = Date.now();
  const decoded = requests.map((request) => tryDecode(request, nowMs));
  const batches = decoded.filter((item): item is Batch => !(item instanceof OtlpError));
  const { neighbours, divideTurns } = await placeByTime(
    host,
    batches.flatMap(({ unplaced }) => unplaced),
  );
  const offered = redactedTraces(host, batches);
  const forbidden = reach ? await admitRecords(host.traces, offered, reach, neighbours) : new Map<string, string>();
  const records = offered.filter(({ traceId }) => !forbidden.has(traceId));
  const { overweight } = await host.traces.append(records, {
    isHurried,
    isImported: requests.some(({ keepsArrival }) => keepsArrival),
  });
  // What a runaway agent does last, and what stops it, matters most.
  const shortened = records.filter(({ traceId }) => overweight.has(traceId)).map(shortenRecord);
  const { overweight: tooLarge } = await host.traces.append(shortened, {
    maxWeight: MAX_TRACE_WEIGHT + RESERVE_WEIGHT,
  });
  await divideTurns([...forbidden.keys()]);
  const losses = { tooLarge, forbidden };
  for (const [index, { signal }] of requests.entries())
    host.tally.add(countReceived(signal, decoded[index] as Batch | OtlpError, losses, host.redactor, nowMs));
  return decoded.map((item, index) => {
    if (item instanceof OtlpError) return { refusal: item.status, message: item.message };
    const receipt = receiptOf(item, overweight, losses);
    if (!requests[index]?.namesTraces) return receipt;
    const traceIds = new Set([...item.spans, ...item.logs].map(({ traceId }) => traceId));
    return { ...receipt, traceIds: [...traceIds].filter((traceId) => !forbidden.has(traceId)) };
  });
}

/**
 * The one door for traces: decodes, redacts and stores some requests together, and gives an outcome for each.
 * When it throws, sending them again is safe.
 */
export async function ingestRequests(host: Host, requests: ExportRequest[], isHurried = false): Promise<Outcome[]> {
  const outcomes = new Map<ExportRequest, Outcome>();
  // One limit at a time, so that each is judged by all that the others have stored.
  for (const group of Map.groupBy(requests, ({ reach }) => reach && JSON.stringify(reach)).values()) {
    const own = await ingestWithin(host, group[0]?.reach, group, isHurried);
    for (const [index, request] of group.entries()) outcomes.set(request, own[index] as Outcome);
  }
  return requests.map((request) => outcomes.get(request) as Outcome);
}
