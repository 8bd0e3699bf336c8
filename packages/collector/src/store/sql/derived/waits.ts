import { storedId } from '../../../model/stored-id.ts';
import type { Turn } from '../../../model/turn.ts';
import type { LaterDecision, Wait } from '../../../pipeline/chain/later-decisions.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import { invalidateProjections } from '../record/pending.ts';

type WaitRow = Tables['waits'];

/** A run that is resumed without an answer asks again, but not without end. */
const MAX_ASKERS = 10;

/** Call ids may repeat from one session to the next. Turns that name no session have only the id to go by. */
const scopedCall = ({ sessionId, traceId }: Turn, call: string): string =>
  storedId(`${call} ${sessionId === traceId ? '' : sessionId}`);

const identity = (row: WaitRow): string => `${row.trace_key} ${row.at_ms} ${row.outcome} ${row.call}`;

/**
 * Records which calls these turns leave waiting and which they answer, and returns for each turn the first later answer
 * to its waits. A stored turn that one of these newly answers is queued to be projected again.
 */
export async function settleWaits(
  trx: Queries,
  turns: { key: number; turn: Turn; waits: Wait[] }[],
  knownRows: WaitRow[],
): Promise<Map<number, LaterDecision[]>> {
  const mine = turns.flatMap(({ key, turn, waits }) =>
    Array.from(new Map(waits.map((wait) => [wait.call, wait])).values(), ({ call, atMs, outcome, approver }) => ({
      call,
      row: { trace_key: key, call: scopedCall(turn, call), at_ms: atMs, outcome, approver },
    })),
  );
  await insertRows(
    trx,
    'waits',
    mine.map(({ row }) => row),
  );
  const rows = await inBatches([...new Set(mine.map(({ row }) => row.call))], (batch) =>
    trx
      .selectFrom('waits')
      .innerJoin('traces', 'traces.key', 'waits.trace_key')
      .selectAll('waits')
      .select('trace_id')
      .where('call', 'in', batch)
      .orderBy('at_ms')
      .orderBy('trace_id')
      .execute(),
  );

  const byCall = Map.groupBy(rows, ({ call }) => call);
  const known = new Set(knownRows.map(identity));
  const ownKeys = new Set(turns.map(({ key }) => key));
  const decisions = new Map<number, LaterDecision[]>();
  const answered: number[] = [];
  for (const { call, row } of mine) {
    const others = byCall.get(row.call) ?? [];
    if (row.outcome === null) {
      const answer = others.find((other) => other.outcome !== null && other.at_ms >= row.at_ms);
      if (!answer?.outcome) continue;
      const ofTurn = decisions.get(row.trace_key) ?? [];
      ofTurn.push({
        call,
        atMs: answer.at_ms,
        outcome: answer.outcome,
        approver: answer.approver,
        traceId: answer.trace_id,
      });
      decisions.set(row.trace_key, ofTurn);
    } else if (!known.has(identity(row))) {
      const asked = others.filter(
        (other) => other.outcome === null && other.at_ms <= row.at_ms && !ownKeys.has(other.trace_key),
      );
      for (const { trace_key } of asked.slice(-MAX_ASKERS)) answered.push(trace_key);
    }
  }
  await invalidateProjections(trx, answered);
  return decisions;
}
