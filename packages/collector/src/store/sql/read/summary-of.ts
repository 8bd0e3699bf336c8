import { statusAt, type TurnSummary } from '../../../model/facts.ts';
import { isOnlyPeriod, periodOf, type TurnFilter } from '../../../model/filter.ts';
import { compileFilter, meets } from '../../../model/match-filter.ts';
import { decodeFacts } from '../../format/facts-codec.ts';

export const SUMMARY_COLUMNS = ['summaries.started_ms', 'user_id', 'facts'] as const;

export interface SummaryRow {
  started_ms: number;
  user_id: string | null;
  facts: string | null;
}

export function summaryOf(
  { started_ms: startedMs, user_id: user, facts }: SummaryRow,
  nowMs = Date.now(),
): TurnSummary | null {
  if (facts === null) return null;
  const turn = Object.assign(decodeFacts(facts), { startedMs, user });
  turn.status = statusAt(turn, startedMs, nowMs);
  return turn;
}

/** Tests rows against a filter. One that is only a period costs no decoding. */
export function rowFilter(filter: TurnFilter, nowMs = Date.now()): (row: SummaryRow) => boolean {
  const { fromMs, toMs } = periodOf(filter);
  if (isOnlyPeriod(filter)) return (row) => row.started_ms >= fromMs && row.started_ms < toMs;
  const matcher = compileFilter(filter);
  return (row) => {
    const turn = summaryOf(row, nowMs);
    return turn !== null && meets(matcher, turn);
  };
}
