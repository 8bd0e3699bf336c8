import { isDeepStrictEqual } from 'node:util';
import type { LaterDecision, Wait } from '../../../pipeline/chain/pauses/later-decisions.ts';
import type { Projection } from '../../../pipeline/chain/project-trace.ts';
import { type CallEvent, decisionOn, questionsBefore, scopedCall, whoseWaits } from '../../across/waits.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';

type WaitRow = Tables['waits'];

export interface WaitsCheck {
  questions: (WaitRow & { decision?: ReturnType<typeof decisionOn> })[];
  newAnswers: WaitRow[];
}

const identity = (row: WaitRow): string => `${row.trace_key} ${row.at_ms} ${row.outcome} ${row.call}`;

/** A turn has one row for each call. Where it answers a call and asks about it again, the answer's has this ending. */
const ASKED_AGAIN = ' answered, and asked again';
const callOf = ({ call }: { call: string }): string =>
  call.endsWith(ASKED_AGAIN) ? call.slice(0, -ASKED_AGAIN.length) : call;

async function eventsByCall(trx: Queries, rows: WaitRow[]): Promise<Map<string, CallEvent[]>> {
  const events = await inBatches([...new Set(rows.map(callOf))], (batch) =>
    trx
      .selectFrom('waits')
      .innerJoin('traces', 'traces.key', 'waits.trace_key')
      .selectAll('waits')
      .select('trace_id')
      .where(
        'call',
        'in',
        batch.flatMap((call) => [call, call + ASKED_AGAIN]),
      )
      .orderBy('at_ms')
      .orderBy('trace_id')
      .execute(),
  );
  return Map.groupBy(events, callOf);
}

function byStoredCall(projection: Projection): Map<string, Wait> {
  const { waits } = projection;
  const asked = new Set(waits.flatMap(({ call, outcome }) => (outcome === null ? call : [])));
  const ending = ({ call, outcome }: Wait): string => (outcome !== null && asked.has(call) ? ASKED_AGAIN : '');
  return new Map(waits.map((wait) => [scopedCall(projection, wait.call) + ending(wait), wait]));
}

/** Records which calls these turns leave waiting and which they answer, and gives each turn the answers to its waits. */
export async function recordWaits(
  trx: Queries,
  turns: (Projection & { key: number })[],
  knownRows: WaitRow[],
): Promise<{ laterDecisions: Map<number, LaterDecision[]>; check: WaitsCheck }> {
  const mine = turns.flatMap((projection) =>
    Array.from(byStoredCall(projection), ([stored, { call, atMs, outcome, approver, arrivedMs }]) => ({
      call,
      row: {
        trace_key: projection.key,
        call: stored,
        at_ms: atMs,
        outcome,
        approver,
        arrived_ms: arrivedMs ?? null,
        whose: whoseWaits(projection),
      },
    })),
  );
  const rows = mine.map(({ row }) => row);
  await insertRows(trx, 'waits', rows);

  const asking = mine.filter(({ row }) => row.outcome === null);
  const events = await eventsByCall(
    trx,
    asking.map(({ row }) => row),
  );
  const laterDecisions = new Map<number, LaterDecision[]>();
  const questions = asking.map(({ call, row }) => {
    const decision = decisionOn(row, events.get(row.call) ?? []);
    const earlier = laterDecisions.get(row.trace_key) ?? [];
    if (decision) laterDecisions.set(row.trace_key, [...earlier, { call, ...decision }]);
    return { ...row, decision };
  });
  const known = new Set(knownRows.map(identity));
  const newAnswers = rows.filter((row) => row.outcome !== null && !known.has(identity(row)));
  return { laterDecisions, check: { questions, newAnswers } };
}

/** The other turns that these answers decide, and those whose questions have been decided since. */
export async function staleByWaits(trx: Queries, { questions, newAnswers }: WaitsCheck): Promise<number[]> {
  const events = await eventsByCall(trx, [...questions, ...newAnswers]);
  const ownKeys = new Set(questions.map((row) => row.trace_key));
  const eventsOf = (row: WaitRow): CallEvent[] => events.get(callOf(row)) ?? [];
  const ofOthers = (row: WaitRow): CallEvent[] => eventsOf(row).filter((event) => !ownKeys.has(event.trace_key));
  return [
    ...newAnswers.flatMap((answer) => questionsBefore(answer, ofOthers(answer))),
    ...questions.filter((question) => !isDeepStrictEqual(question.decision, decisionOn(question, eventsOf(question)))),
  ].map((row) => row.trace_key);
}
