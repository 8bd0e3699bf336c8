// What a caller who is limited to some agents or environments may write.
import { describeReach } from '../model/describe-reach.ts';
import { previewOf } from '../model/preview.ts';
import { type Area, isWithin, type Owner } from '../model/reach.ts';
import type { TraceRecord } from '../model/records.ts';
import { ownershipOf } from '../pipeline/chain/owner.ts';
import { mergeRecords } from '../pipeline/otlp/merge-records.ts';
import { idsOf, readablePages, scanAmong } from '../store/read-traces.ts';
import type { TraceEntry, TraceStore } from '../store/trace-store.ts';

/** Reading a trace for each of its spans is quadratic, so past this weight its summary answers, until a root comes. */
const LIGHT_WEIGHT = 2 ** 19;
const MAX_NAME_CHARS = 100;
/** It does not say whose, which is for that team to know. */
const ANOTHERS = 'the trace belongs to another agent or environment';

function outside({ agent, environment }: Owner): string {
  const named = (kind: string, name: string | null): string =>
    name === null ? `no ${kind}` : `${kind} "${previewOf(name, MAX_NAME_CHARS)}"`;
  return `the trace names ${named('agent', agent)} and ${named('environment', environment)}`;
}

function isWrittenUnder({ spans, logs }: TraceRecord, limit: readonly Area[]): boolean {
  const origins = new Set([...spans, ...logs].map(({ origin }) => origin));
  return [...origins].every((origin) => JSON.stringify(origin.limit) === JSON.stringify(limit));
}

const isOwn = (stored: TraceRecord, limit: readonly Area[]): boolean =>
  isWrittenUnder(stored, limit) || isWithin(limit, ownershipOf(stored).owner);

/** Until a trace is settled, a name outside the limit may be a sub-agent's or a service's, and is no reason to refuse. */
function whyOutside(whole: TraceRecord, limit: readonly Area[]): string | undefined {
  const { owner, named, isSettled } = ownershipOf(whole);
  const isRenamed = (label: keyof Owner): boolean => named[label] !== null && named[label] !== owner[label];
  if (isRenamed('environment') || (isSettled && isRenamed('agent'))) return outside(named);
  return !isWithin(limit, owner) && (isSettled || !isWrittenUnder(whole, limit)) ? outside(named) : undefined;
}

/**
 * Notes the limit with redacted records, and says by trace id why some may not be stored. A trace of which the caller
 * sends nothing may be changed too: `alsoChanged` has those for each trace.
 */
export async function admitRecords(
  traces: TraceStore,
  records: TraceRecord[],
  limit: readonly Area[],
  alsoChanged: ReadonlyMap<string, string[]>,
): Promise<Map<string, string>> {
  const parts = new Map(records.map((record) => [record.traceId, record]));
  for (const { spans, logs } of records) for (const { origin } of [...spans, ...logs]) origin.limit = limit;
  const bringsRoot = (traceId: string): boolean =>
    parts.get(traceId)?.spans.some(({ parentSpanId }) => parentSpanId === null) ?? false;

  const reasons = new Map<string, string | undefined>();
  const toRead: TraceEntry[] = [];
  const traceIds = [...new Set([...parts.keys(), ...[...alsoChanged.values()].flat()])];
  for await (const page of scanAmong(traces, {}, { traceIds, kind: 'all' })) {
    for (const entry of page) {
      const { traceId, weight } = entry;
      const summary = weight > LIGHT_WEIGHT && !bringsRoot(traceId) && entry.summary;
      if (summary && isWithin(limit, summary)) reasons.set(traceId, undefined);
      else toRead.push(entry);
    }
  }
  for await (const page of readablePages([toRead])) {
    const read = await traces.read({}, idsOf(page));
    // Nobody can tell whose a trace is that is set aside.
    if (read.some(({ record }) => !record)) for (const { traceId } of page) reasons.set(traceId, ANOTHERS);
    for (const stored of read.flatMap(({ record }) => record ?? [])) {
      const { traceId } = stored;
      const part = parts.get(traceId);
      if (isOwn(stored, limit)) reasons.set(traceId, part && whyOutside(mergeRecords(traceId, [stored, part]), limit));
      else reasons.set(traceId, ANOTHERS);
    }
  }

  const refusals = new Map<string, string>();
  for (const [traceId, part] of parts) {
    const changesAnothers = alsoChanged.get(traceId)?.some((other) => reasons.get(other) === ANOTHERS);
    const reason = changesAnothers ? ANOTHERS : reasons.has(traceId) ? reasons.get(traceId) : whyOutside(part, limit);
    if (reason) refusals.set(traceId, `${reason}, and the token is limited to ${describeReach(limit).en}`);
  }
  return refusals;
}
