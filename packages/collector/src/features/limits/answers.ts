import type { ReservationResult } from '@navlog/sdk/protocol';
import type { Queries } from '../../store/database/database.ts';
import { inBatches } from '../../store/database/in-batches.ts';
import { removeShares } from './ledger.ts';
import { type AnswerRow, limitTables } from './tables.ts';

/** Gives shares back, and leaves word for a reservation that is still on its way. */
export async function release(trx: Queries, ids: string[]): Promise<void> {
  const refused = { granted: 0, used: '[]', answered_ms: Date.now() } as const;
  await inBatches([...new Set(ids)], async (batch) => {
    await removeShares(trx, (eb) => eb('call_id', 'in', batch));
    return limitTables(trx)
      .insertInto('limit_answers')
      .values(batch.map((id) => ({ call_id: id, ...refused })))
      .onConflict((conflict) => conflict.column('call_id').doUpdateSet({ granted: 0 }))
      .execute();
  });
}

export async function readAnswers(trx: Queries, ids: string[]): Promise<Map<string, AnswerRow>> {
  const rows = await inBatches(ids, (batch) =>
    limitTables(trx).selectFrom('limit_answers').selectAll().where('call_id', 'in', batch).execute(),
  );
  return new Map(rows.map((row) => [row.call_id, row]));
}

export function resultOf(answers: (AnswerRow | undefined)[]): ReservationResult {
  return {
    granted: answers.every((answer) => answer?.granted === 1),
    used: answers.map((answer): string[] => JSON.parse(answer?.used ?? '[]')),
  };
}
