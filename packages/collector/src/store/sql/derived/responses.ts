import { storedId } from '../../../model/stored-id.ts';
import type { Projection } from '../../../pipeline/chain/project-trace.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import { invalidateProjections } from '../record/pending.ts';

/** Two reports of one call overlap in time. A cache or a mock that repeats a response id later has made another call. */
const SLACK_MS = 5;
/** Bounds the search for an overlapping report. */
const LONGEST_CALL_MS = 3_600_000;

type Reporter = Projection & { key: number };

interface Report {
  trace_key: number;
  trace_id: string;
  rank: number;
  start_ms: number;
  end_ms: number;
}

const overlaps = (a: Report, b: Report): boolean =>
  a.start_ms <= b.end_ms + SLACK_MS && b.start_ms <= a.end_ms + SLACK_MS;

/** Between equals the trace id decides, so the order of arrival does not. Rank 0 never gives a call up. */
const outranks = (a: Report, b: Report): boolean =>
  b.rank > 0 && (a.rank < b.rank || (a.rank === b.rank && a.trace_id < b.trace_id));

/**
 * Records which model responses these traces report, and returns for each trace those that another one counts.
 * A stored trace that loses a call to one of these is queued to be projected again.
 */
export async function settleResponses(trx: Queries, reporters: Reporter[]): Promise<Map<number, string[]>> {
  const mine = reporters.flatMap(({ key, turn, responses, rank }) =>
    Array.from(new Map(responses.map((response) => [response.key, response])).values(), (response) => ({
      key: response.key,
      response: storedId(response.key),
      trace_key: key,
      trace_id: turn.traceId,
      rank,
      start_ms: Math.floor(response.startMs),
      end_ms: Math.ceil(response.endMs),
    })),
  );
  mine.sort((a, b) => a.start_ms - b.start_ms);
  const stored = await inBatches(mine, (batch) =>
    trx
      .selectFrom('responses')
      .innerJoin('traces', 'traces.key', 'responses.trace_key')
      .selectAll('responses')
      .select('trace_id')
      .where('response', 'in', [...new Set(batch.map(({ response }) => response))])
      .where('start_ms', '>=', Math.min(...batch.map((report) => report.start_ms)) - LONGEST_CALL_MS)
      .where('start_ms', '<=', Math.max(...batch.map((report) => report.end_ms)) + SLACK_MS)
      .$if(
        batch.every(({ rank }) => rank === 0),
        (query) => query.where('rank', '>', 0),
      )
      .execute(),
  );
  await insertRows(
    trx,
    'responses',
    mine.map(({ key: _key, trace_id: _traceId, ...row }) => row),
  );

  const storedByResponse = Map.groupBy(stored, ({ response }) => response);
  const mineByResponse = Map.groupBy(mine, ({ response }) => response);
  const countedElsewhere = new Map<number, string[]>();
  const outranked: number[] = [];
  for (const report of mine) {
    const others = storedByResponse.get(report.response) ?? [];
    for (const other of others) if (overlaps(report, other) && outranks(report, other)) outranked.push(other.trace_key);
    const takes = (other: Report): boolean => overlaps(report, other) && outranks(other, report);
    if (report.rank > 0 && (others.some(takes) || mineByResponse.get(report.response)?.some(takes))) {
      countedElsewhere.set(report.trace_key, [...(countedElsewhere.get(report.trace_key) ?? []), report.key]);
    }
  }
  await invalidateProjections(trx, outranked);
  return countedElsewhere;
}
