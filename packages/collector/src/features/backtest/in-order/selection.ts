import { MAX_WINDOW_MS, type Policy } from '@navlog/sdk/policy';
import { periodOf } from '../../../model/filter.ts';
import { compileFilter, meets } from '../../../model/match-filter.ts';
import type { TraceEntry, TraceStore } from '../../../store/trace-store.ts';
import { everyLimit } from '../compare/history-needs.ts';
import type { Trial } from '../compare/trial.ts';

/** A turn that began this long before a window may still have a call within it. */
const LONGEST_TURN_MS = 7 * 86_400_000;

/** Which turns a back-test in time order goes through, and why. */
export interface Selection {
  /** Between these lie the starts of the turns that are judged. */
  fromMs: number;
  toMs: number;
  /** Where the scan begins. */
  sinceMs: number;
  meetsFilter(entry: TraceEntry): boolean;
  /** The policies judge it. Any other turn counts as it really went. */
  isJudged(entry: TraceEntry): boolean;
  /** Whose totals its calls may count in: none, only its own session's, or others' too. */
  reach(entry: TraceEntry): 'none' | 'session' | 'beyond';
}

export async function selectionOf(traces: TraceStore, trial: Trial, policies: Policy[]): Promise<Selection> {
  const { filter, sessionId, calls } = trial;
  const watched = new Set(calls.map(({ traceId }) => traceId));
  let { fromMs, toMs } = periodOf(filter);
  for (const scan of [{ sessionIds: sessionId === undefined ? [] : [sessionId] }, { traceIds: [...watched] }])
    for await (const entries of traces.scan({}, scan))
      for (const { cursor } of entries) [fromMs, toMs] = [Math.min(fromMs, cursor.ms), Math.max(toMs, cursor.ms + 1)];

  const limits = policies.flatMap(everyLimit).map((limit) => ({ ...limit, windowMs: limit.windowMs ?? MAX_WINDOW_MS }));
  const matcher = compileFilter(filter);
  const meetsFilter = ({ summary }: TraceEntry): boolean => summary !== null && meets(matcher, summary);
  return {
    fromMs,
    toMs,
    sinceMs: limits.reduce((since, { windowMs }) => Math.min(since, fromMs - windowMs - LONGEST_TURN_MS), fromMs),
    meetsFilter,
    isJudged: (entry) =>
      !entry.expired && (entry.sessionId === sessionId || watched.has(entry.traceId) || meetsFilter(entry)),
    reach({ summary }) {
      if (!summary || limits.length === 0) return 'none';
      const { startedMs, durationMs, checks, calls } = summary;
      const tools = [...checks.map(({ tool }) => tool), ...calls.map(({ kind, name }) => kind === 'tool' && name)];
      const counting = limits.filter(
        ({ windowMs, covers }) =>
          startedMs + durationMs + windowMs >= fromMs && tools.some((tool) => tool && covers(tool)),
      );
      if (counting.length === 0) return 'none';
      return counting.every(({ per }) => per === 'session') ? 'session' : 'beyond';
    },
  };
}
