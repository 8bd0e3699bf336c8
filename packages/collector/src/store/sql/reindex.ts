import { sql } from 'kysely';
import type { OnProgress } from '../../model/on-progress.ts';
import type { Database, Queries } from '../database/database.ts';
import { decodeFacts } from '../format/facts-codec.ts';
import { addTrace, BucketChanges, zeroCounts } from './derived/buckets.ts';
import { recordChange } from './derived/changes.ts';
import type { Deriver } from './derived/draft.ts';
import { writeSettled } from './derived/owed.ts';
import { projectAllPending } from './reproject-traces.ts';

/** A running collector leaves the queue to the command for this long, and then finishes it if the command was cut off. */
const HEAD_START_MS = 600_000;
const PAGE_ROWS = 5000;

async function queueEveryTrace(trx: Queries): Promise<void> {
  await trx.deleteFrom('cost_samples').execute();
  await trx.deleteFrom('pending').execute();
  await sql`update traces set revision = revision + 1 where kept_from_ms is not null`.execute(trx);
  await sql`insert into pending select key, key + ${Date.now() + HEAD_START_MS} from traces
    where kept_from_ms is not null`.execute(trx);
}

/** Counts sessions and totals afresh from the summaries, which include those that retention has left. */
async function recount(trx: Queries): Promise<void> {
  const buckets = new BucketChanges();
  for (let after = 0; ; ) {
    const rows = await trx
      .selectFrom('summaries')
      .select(['trace_key', 'started_ms', 'span_count', 'facts'])
      .where('trace_key', '>', after)
      .orderBy('trace_key')
      .limit(PAGE_ROWS)
      .execute();
    if (rows.length === 0) break;
    for (const row of rows) {
      addTrace(buckets.at(row.started_ms), row.span_count, row.facts === null ? null : decodeFacts(row.facts));
      after = row.trace_key;
    }
  }
  await trx.deleteFrom('sessions').execute();
  await sql`insert into sessions select session_id, min(started_ms), max(started_ms), 1 - min(expired)
    from summaries where session_id is not null group by session_id`.execute(trx);
  for (const session of await trx.selectFrom('sessions').select('started_ms').execute())
    buckets.moveSession(null, session.started_ms);
  await trx
    .updateTable('buckets')
    .set({ ...zeroCounts(), version: sql`version + 1` })
    .execute();
  await buckets.write(trx);
  await recordChange(trx, null);
}

/** Rebuilds every derived table from the record. Rows are replaced in place, so a running collector keeps serving. */
export async function reindex(db: Database, deriver: Deriver, onProgress: OnProgress): Promise<void> {
  await writeSettled(db, queueEveryTrace);
  await projectAllPending(db, { ...deriver, resample: true }, onProgress);
  await writeSettled(db, recount);
}
