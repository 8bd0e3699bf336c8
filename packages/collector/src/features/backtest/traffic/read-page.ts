import type { Turn } from '../../../model/turn.ts';
import { idsOf, turnsAmong } from '../../../store/read-traces.ts';
import type { TraceEntry, TraceStore } from '../../../store/trace-store.ts';
import type { TrafficFilter } from '../api.ts';
import { withNeighbours, withoutRepeats } from './judged-elsewhere.ts';

/** Some traces, newest first, for a worker thread to go through. */
export interface TrafficPage {
  traceIds: string[];
  filter: TrafficFilter;
}

export const hasCalls = ({ summary }: TraceEntry): boolean =>
  summary !== null && (summary.checks.length > 0 || summary.calls.some(({ kind }) => kind === 'tool'));

/** The turns of a page that meet its filter. Summaries tell which, so the others are never unpacked. */
export async function readPage(
  traces: TraceStore,
  { traceIds, filter }: TrafficPage,
  needed: 'all' | 'with_calls',
): Promise<Turn[]> {
  const page: TraceEntry[] = [];
  for await (const entries of traces.scan(filter, { traceIds, order: 'newest' })) {
    for (const entry of entries) if (needed === 'all' || hasCalls(entry)) page.push(entry);
  }
  const wanted = withoutRepeats(page, await withNeighbours(traces, page, filter));
  return turnsAmong(await traces.read({}, idsOf(wanted))).map(({ turn }) => turn);
}
