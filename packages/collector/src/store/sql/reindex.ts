import { sql } from 'kysely';
import type { OnProgress } from '../../model/on-progress.ts';
import { CostSamples } from '../across/costs.ts';
import type { Database, Queries } from '../database/database.ts';
import { decodeFacts } from '../format/facts-codec.ts';
import { lightPrefix } from '../format/weight.ts';
import { catchUpAll } from './catch-up.ts';
import { addTrace, BucketChanges, zeroCounts } from './derived/buckets.ts';
import { recordChange } from './derived/changes.ts';
import { extendCostSamples } from './derived/cost-samples.ts';
import type { Deriver } from './derived/draft.ts';
import { writeSettled } from './derived/owed.ts';
import { type Forced, PAGE_TRACES, reprojectSurely } from './reproject-traces.ts';
import { allowAnotherTry } from './set-aside.ts';

const PAGE_ROWS = 5000;

/** Goes through the traces that are there now, a page to a commit. It queues no trace, so a kill leaves nothing in the way. */
async function deriveEveryTrace(db: Database, deriver: Deriver, forced: Forced, onProgress: OnProgress): Promise<void> {
  const kept = db.read.selectFrom('traces').where('kept_from_ms', 'is not', null);
  const { total, lastKey } = await kept
    .select(({ fn }) => [fn.countAll<number>().as('total'), fn.max('key').as('lastKey')])
    .executeTakeFirstOrThrow();
  for (let after = 0, done = 0; ; ) {
    const rows = await kept
      .select(['key', 'weight', 'failures'])
      .where('key', '>', after)
      .where('key', '<=', lastKey)
      .orderBy('key')
      .limit(PAGE_TRACES)
      .execute();
    if (rows.length === 0) return;
    const page = lightPrefix(rows);
    await reprojectSurely(db, page, deriver, forced);
    after = Math.max(...page.map(({ key }) => key));
    done += page.length;
    onProgress(done, total);
  }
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
  await sql`delete from sessions where not exists (select 1 from summaries where session_id = sessions.id)`.execute(
    trx,
  );
  await sql`insert into sessions (id, started_ms, last_turn_ms, listed)
    select session_id, min(started_ms), max(started_ms), 1 - min(expired)
    from summaries where session_id is not null group by session_id on conflict (id) do update
    set started_ms = excluded.started_ms, last_turn_ms = excluded.last_turn_ms, listed = excluded.listed`.execute(trx);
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
export async function reindex(
  db: Database,
  deriver: Deriver,
  onProgress: OnProgress,
  forced: Forced = {},
): Promise<void> {
  const resampled = new CostSamples();
  await allowAnotherTry(db);
  await deriveEveryTrace(db, { ...deriver, resampled }, forced, onProgress);
  await catchUpAll(db, deriver);
  await writeSettled(db, async (trx) => {
    await trx.deleteFrom('cost_samples').execute();
    await extendCostSamples(trx, resampled.all);
    await recount(trx);
  });
}
