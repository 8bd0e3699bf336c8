import { storedId } from '../../../model/stored-id.ts';
import { GATEWAY_RANK } from '../../../pipeline/chain/counting/gateway-keys.ts';
import type { Keeper } from '../../../pipeline/chain/gateway/counted-elsewhere.ts';
import type { Projection } from '../../../pipeline/chain/project-trace.ts';
import { isGateways, lostReports, mayLose, type Report, SLACK_MS, takes } from '../../across/responses.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import { MARK_RANK } from './gateway-days.ts';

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
        .$if(batch.every(isGateways), (query) => query.where('rank', '!=', GATEWAY_RANK))
        .execute(),
  );
}

/** For each trace of a gateway's that has lost calls, the turn that counts the first of them. */
async function keepersOf(
  trx: Queries,
  lost: Report[],
  rivals: Report[],
  reporters: (Projection & { key: number })[],
): Promise<Map<number, Keeper>> {
  const relayed = lost.filter(isGateways).sort((a, b) => b.start_ms - a.start_ms);
  if (relayed.length === 0) return new Map();
  const byResponse = Map.groupBy(
    rivals.toSorted((a, b) => (a.trace_id < b.trace_id ? -1 : 1)),
    ({ response }) => response,
  );
  const takers = new Map(
    relayed.map((report) => [
      report.trace_key,
      byResponse.get(report.response)?.find((rival) => takes(rival, report)) as Report,
    ]),
  );
  const stored = await inBatches([...new Set(Array.from(takers.values(), (taker) => taker.trace_key))], (batch) =>
    trx
      .selectFrom('summaries')
      .select(['trace_key as key', 'session_id as sessionId', 'user_id as user'])
      .where('trace_key', 'in', batch)
      .execute(),
  );
  const turns = new Map(
    [...stored, ...reporters.map(({ key, turn }) => ({ key, sessionId: turn.sessionId, user: turn.user }))].map(
      (turn) => [turn.key, turn],
    ),
  );
  return new Map(
    Array.from(takers, ([key, { trace_key, trace_id: traceId }]) => {
      const { sessionId, user = null } = turns.get(trace_key) ?? {};
      return [key, { traceId, sessionId: sessionId ?? traceId, user }];
    }),
  );
}

/** Records which model responses these traces report, and gives for each trace those that another one counts. */
export async function recordResponses(
  trx: Queries,
  reporters: (Projection & { key: number })[],
  reports: Report[],
): Promise<{ countedElsewhere: Map<number, string[]>; keepers: Map<number, Keeper>; check: ResponsesCheck }> {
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
  const keepers = await keepersOf(trx, [...lost], rivals.concat(reports), reporters);
  return { countedElsewhere, keepers, check: { kept: reports.filter((report) => !lost.has(report)), lost: [...lost] } };
}

/** The traces that are no turn because these count their calls. They hold the same conversation, under no session. */
export async function repeatsOf(trx: Queries, keys: number[]): Promise<number[]> {
  const reports = await inBatches(keys, (batch) =>
    trx
      .selectFrom('responses')
      .innerJoin('traces', 'traces.key', 'responses.trace_key')
      .selectAll('responses')
      .select('trace_id')
      .where('trace_key', 'in', batch)
      .where('rank', '!=', MARK_RANK)
      .execute(),
  );
  const losers = new Set(lostReports(await rivalsOf(trx, reports), reports).map((report) => report.trace_key));
  const rows = await inBatches([...losers], (batch) =>
    trx
      .selectFrom('summaries')
      .select('trace_key')
      .where('trace_key', 'in', batch)
      .where('session_id', 'is', null)
      .execute(),
  );
  return rows.map((row) => row.trace_key);
}

/** The other traces that lose a call to these reports, and those of their own that have lost one since. */
export async function staleByResponses(trx: Queries, { kept, lost }: ResponsesCheck): Promise<number[]> {
  const reports = kept.concat(lost);
  const ownKeys = new Set(reports.map((report) => report.trace_key));
  const others = (await rivalsOf(trx, reports)).filter((report) => !ownKeys.has(report.trace_key));
  return [...lostReports(others, reports), ...lostReports(kept, others)].map((report) => report.trace_key);
}
