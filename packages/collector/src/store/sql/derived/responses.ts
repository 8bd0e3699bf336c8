import { storedId } from '../../../model/stored-id.ts';
import type { Projection } from '../../../pipeline/chain/project-trace.ts';
import { lostReports, mayLose, type Report, reportsOf, SLACK_MS } from '../../across/responses.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';

/** Bounds the search for an overlapping report. */
const LONGEST_CALL_MS = 3_600_000;

export interface ResponsesCheck {
  /** The reports whose calls their own traces count. */
  kept: Report[];
  lost: Report[];
}

/** The stored reports that may win a call from these, or lose one to them. */
function rivalsOf(trx: Queries, reports: Report[]): Promise<Report[]> {
  return inBatches(
    reports.toSorted((a, b) => a.start_ms - b.start_ms),
    (batch) =>
      trx
        .selectFrom('responses')
        .innerJoin('traces', 'traces.key', 'responses.trace_key')
        .selectAll('responses')
        .select('trace_id')
        .where('response', 'in', [...new Set(batch.map(({ response }) => response))])
        .where('start_ms', '>=', Math.min(...batch.map((report) => report.start_ms)) - LONGEST_CALL_MS)
        .where('start_ms', '<=', Math.max(...batch.map((report) => report.end_ms)) + SLACK_MS)
        .$if(!batch.some(mayLose), (query) => query.where('rank', '>', 0))
        .execute(),
  );
}

/** Records which model responses these traces report, and gives for each trace those that another one counts. */
export async function recordResponses(
  trx: Queries,
  reporters: (Projection & { key: number })[],
): Promise<{ countedElsewhere: Map<number, string[]>; check: ResponsesCheck }> {
  const reports = reporters.flatMap(reportsOf);
  const rivals = await rivalsOf(trx, reports.filter(mayLose));
  await insertRows(
    trx,
    'responses',
    reports.map(({ trace_id: _traceId, ...row }) => row),
  );
  const lost = new Set(lostReports(reports, rivals.concat(reports)));
  const lostByTrace = Map.groupBy(lost, (report) => report.trace_key);
  const countedElsewhere = new Map<number, string[]>();
  for (const { key, responses } of reporters.filter(({ key }) => lostByTrace.has(key))) {
    const ids = new Map(responses.map((response) => [storedId(response.key), response.key]));
    countedElsewhere.set(key, lostByTrace.get(key)?.flatMap(({ response }) => ids.get(response) ?? []) ?? []);
  }
  return { countedElsewhere, check: { kept: reports.filter((report) => !lost.has(report)), lost: [...lost] } };
}

/** The other traces that lose a call to these reports, and those of their own that have lost one since. */
export async function staleByResponses(trx: Queries, { kept, lost }: ResponsesCheck): Promise<number[]> {
  const reports = kept.concat(lost);
  const ownKeys = new Set(reports.map((report) => report.trace_key));
  const others = (await rivalsOf(trx, reports)).filter((report) => !ownKeys.has(report.trace_key));
  return [...lostReports(others, reports), ...lostReports(kept, others)].map((report) => report.trace_key);
}
