import type { PriceBook } from '@navlog/sdk/pricing';
import { statusAt } from '../../../model/facts.ts';
import type { TurnFilter } from '../../../model/filter.ts';
import type { Database } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import type { ReadOptions, ReadTrace } from '../../trace-store.ts';
import { NO_CONTEXT, projectStored } from '../derived/project-stored.ts';
import { readRecords } from '../record/read-records.ts';
import { rowFilter, SUMMARY_COLUMNS } from './summary-of.ts';

/** Turns are projected from their records, so they are as fresh as the last acknowledged request. */
export async function readTraces(
  db: Database,
  filter: TurnFilter,
  traceIds: string[],
  options: ReadOptions & { prices: PriceBook },
): Promise<ReadTrace[]> {
  const rows = await inBatches(traceIds, (batch) =>
    db.read
      .selectFrom('traces')
      .innerJoin('summaries', 'summaries.trace_key', 'traces.key')
      .select(['key', 'trace_id', 'context', ...SUMMARY_COLUMNS])
      .where('trace_id', 'in', batch)
      .execute(),
  );
  const byId = new Map(rows.filter(rowFilter(filter)).map((row) => [row.trace_id, row]));
  const keys = traceIds.flatMap((id) => byId.get(id)?.key ?? []);
  return (await readRecords(db, keys)).map(({ record }) => ({
    record,
    get turn() {
      const context = byId.get(record.traceId)?.context;
      const turn = projectStored(record, context ? JSON.parse(context) : NO_CONTEXT, options)?.turn ?? null;
      if (turn) turn.status = statusAt(turn, Date.parse(turn.startedAt), Date.now());
      return turn;
    },
  }));
}
