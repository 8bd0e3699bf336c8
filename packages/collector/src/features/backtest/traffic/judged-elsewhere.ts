// An agent's turn and a gateway's record of it hold the same calls. The record has the verdicts, so it is the one to replay.
import type { TurnFilter } from '../../../model/filter.ts';
import { scanAmong } from '../../../store/read-traces.ts';
import type { TraceEntry, TraceStore } from '../../../store/trace-store.ts';

/** By which the clocks of an agent and its gateway may differ. */
const SKEW_MS = 2000;

const endOf = ({ cursor, summary }: TraceEntry): number => cursor.ms + (summary?.durationMs ?? 0);

/** Leaves out each turn with no verdict of its own that one of `records` repeats. */
export function withoutRepeats(entries: TraceEntry[], records = entries): TraceEntry[] {
  const repeated = new Set(records.flatMap(({ summary }) => summary?.countedIn ?? []));
  return entries.filter(({ traceId, summary }) => !repeated.has(traceId) || summary?.checks.length);
}

/** A page of turns in either order of time, with those outside it that may be records of its first and last turns. */
export async function withNeighbours(
  traces: TraceStore,
  page: TraceEntry[],
  filter: TurnFilter,
): Promise<TraceEntry[]> {
  const starts = page.map(({ cursor }) => cursor.ms);
  const [firstMs, lastMs] = [Math.min(...starts), Math.max(...starts)];
  const edges = page.filter((entry) => entry.cursor.ms - SKEW_MS <= firstMs || endOf(entry) + SKEW_MS >= lastMs);
  const all = [...page];
  if (edges.length === 0) return all;
  const [from, to] = [firstMs - SKEW_MS, Math.max(...edges.map(endOf)) + SKEW_MS].map((ms) =>
    new Date(Math.max(0, ms)).toISOString(),
  );
  const sessionIds = [...new Set(edges.flatMap(({ sessionId }) => sessionId ?? []))];
  for await (const entries of scanAmong(traces, { ...filter, from, to }, { sessionIds })) all.push(...entries);
  return all;
}
