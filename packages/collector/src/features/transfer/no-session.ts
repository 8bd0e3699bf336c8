import type { Host } from '../../host/host.ts';
import { idsOf, readablePages, scanAmong } from '../../store/read-traces.ts';
import type { TraceEntry } from '../../store/trace-store.ts';

const ONLY_LOGS = 'it holds only logs. Import the spans of their traces too';
const NO_AGENT = 'its spans show no agent, model call or tool call that Navlog knows. The Sources page says more';
const TOO_OLD = 'its traces are older than the retention period, so their content is not kept';

/** Why none of these stored traces will be in the session list, or undefined if one will. */
export async function whyNoSession(
  { traces, config }: Pick<Host, 'traces' | 'config'>,
  traceIds: string[],
): Promise<string | undefined> {
  const cutoffMs = Date.now() - (config.retention ?? Infinity);
  const strays: TraceEntry[] = [];
  let isAnyTooOld = false;
  for await (const page of scanAmong(traces, {}, { traceIds, kind: 'all', withExpired: true })) {
    for (const entry of page) {
      const { expired, summary } = entry;
      if (expired || (summary && summary.startedMs + summary.durationMs < cutoffMs)) isAnyTooOld = true;
      else if (summary) return undefined;
      else strays.push(entry);
    }
  }
  // A trace that came in several parts may have become a turn since its summary was written.
  for await (const page of readablePages([strays]))
    if ((await traces.read({}, idsOf(page))).some(({ turn }) => turn)) return undefined;
  if (isAnyTooOld) return TOO_OLD;
  return strays.some(({ spanCount }) => spanCount > 0) ? NO_AGENT : ONLY_LOGS;
}
