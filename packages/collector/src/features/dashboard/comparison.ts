import { instantsOf, type Period as Span, type TurnFilter } from '../../model/filter.ts';
import { INTERVAL_MS } from '../../model/intervals.ts';
import { type AggregateOptions, groups, TURNS } from '../../store/aggregation.ts';
import type { TraceStore } from '../../store/trace-store.ts';
import type { Dashboard } from './api.ts';

/** The share of the previous period that may lie before recording began. */
const UNRECORDED_SHARE = 0.1;
/** Earlier turns are strays, such as a trial or an imported file, if they are this few, and a small share or followed by a gap. */
const STRAYS = { turns: 20, share: 1 / 40 };
/** After a silence this long, or as long as the period, recording begins anew. */
const SILENCE_MS = 30 * INTERVAL_MS.day;

const FAIR = { isFair: true, firstRecordedAt: null };

interface Recording {
  traces: TraceStore;
  /** Only an agent and an environment: a rule that is new has not gone unrecorded. */
  filter: TurnFilter;
  /** Their turns in both periods. */
  turns: number;
  /** Where the current period ends. */
  endMs: number;
  options: AggregateOptions;
}

/** Stops looking once they are too many to be strays. */
async function turnsBefore({ traces, filter, options }: Recording, atMs: number, silenceMs: number): Promise<number> {
  let turns = 0;
  // A day is enough for most agents, which spares reading a month.
  for (const backMs of [INTERVAL_MS.day, silenceMs]) {
    const earlier = { ...filter, ...instantsOf({ fromMs: Math.max(0, atMs - backMs), toMs: atMs }) };
    const { found } = await traces.aggregate(earlier, { found: groups(TURNS) }, options);
    turns = found[0]?.turns ?? 0;
    if (turns >= STRAYS.turns) break;
  }
  return turns;
}

async function firstTurnFrom({ traces, filter, endMs }: Recording, fromMs: number): Promise<string | null> {
  const later = { ...filter, ...instantsOf({ fromMs, toMs: endMs }) };
  for await (const [first] of traces.scan(later, { withExpired: true, pageSize: 100 }))
    if (first?.summary) return new Date(first.summary.startedMs).toISOString();
  return null;
}

/** Whether the previous period was recorded. If it was not, every count would seem to have soared. */
export async function compareWith({ fromMs, toMs }: Span, recording: Recording): Promise<Dashboard['comparison']> {
  // Of a period that has not begun, no part is there to compare.
  if (fromMs === toMs) return { isFair: false, firstRecordedAt: null };
  const dueMs = Math.floor(fromMs + UNRECORDED_SHARE * (toMs - fromMs)) + 1;
  const earlier = await turnsBefore(recording, dueMs, Math.max(SILENCE_MS, toMs - fromMs));
  if (earlier >= STRAYS.turns) return FAIR;
  const { turns, endMs } = recording;
  const firstRecordedAt = await firstTurnFrom(recording, dueMs);
  const firstMs = firstRecordedAt === null ? dueMs : Date.parse(firstRecordedAt);
  // How many turns the silence after the earlier ones would have held, at the rate that followed it.
  const missing = turns * Math.min(1, (Math.min(firstMs, toMs) - dueMs) / (endMs - firstMs));
  const areStrays = earlier < Math.max(1, turns * STRAYS.share) || missing >= STRAYS.turns;
  return areStrays ? { isFair: false, firstRecordedAt } : FAIR;
}
