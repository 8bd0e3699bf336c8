import { instantsOf, type Period as Span, type TurnFilter } from '../../model/filter.ts';
import { INTERVAL_MS } from '../../model/intervals.ts';
import { type AggregateOptions, groups, TURNS } from '../../store/aggregation.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { Dashboard } from './api.ts';

/** The share of the previous period that may lie before the first recording. */
const UNRECORDED_SHARE = 0.1;
/** Most agents have a turn in the first of these looks, which spares reading all of history. */
const LOOKS_BACK_MS = [INTERVAL_MS.day, 30 * INTERVAL_MS.day, Infinity];

interface Recording {
  traces: TraceStore;
  /** Only an agent and an environment: a rule that is new has not gone unrecorded. */
  filter: TurnFilter;
  /** Where the first slot that has one of their turns begins, in either period. */
  firstSlotMs: number | undefined;
  options: AggregateOptions;
}

async function hasTurnBefore({ traces, filter, options }: Recording, beforeMs: number): Promise<boolean> {
  let toMs = beforeMs;
  for (const backMs of LOOKS_BACK_MS) {
    const fromMs = Math.max(0, beforeMs - backMs);
    const earlier = { ...filter, ...instantsOf({ fromMs, toMs }) };
    if ((await traces.aggregate(earlier, { turns: groups(TURNS) }, options)).turns.length > 0) return true;
    toMs = fromMs;
  }
  return false;
}

async function firstTurnMs({ traces, filter, firstSlotMs }: Recording): Promise<number | undefined> {
  if (firstSlotMs === undefined) return undefined;
  const from = new Date(firstSlotMs).toISOString();
  for await (const [first] of traces.scan({ ...filter, from }, { withExpired: true, pageSize: 100 }))
    return first?.summary?.startedMs;
  return undefined;
}

/** Whether the previous period was recorded. If it was not, every count would seem to have soared. */
export async function compareWith({ fromMs, toMs }: Span, recording: Recording): Promise<Dashboard['comparison']> {
  if (await hasTurnBefore(recording, Math.floor(fromMs + UNRECORDED_SHARE * (toMs - fromMs)) + 1))
    return { isFair: true, firstRecordedAt: null };
  const firstMs = await firstTurnMs(recording);
  return { isFair: false, firstRecordedAt: firstMs === undefined ? null : new Date(firstMs).toISOString() };
}
