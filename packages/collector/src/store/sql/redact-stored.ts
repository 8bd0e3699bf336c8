import type { OnProgress } from '../../model/on-progress.ts';
import { rewriteRecords } from '../../model/record-texts.ts';
import type { TraceRecord } from '../../model/records.ts';
import { mergeRecords } from '../../pipeline/otlp/merge-records.ts';
import type { KnownValue } from '../../pipeline/redact/carry/known-value.ts';
import { redactFields, redactId } from '../../pipeline/redact/redact-fields.ts';
import type { Redactor } from '../../pipeline/redact/redactor.ts';
import type { Database, Queries } from '../database/database.ts';
import { decodeFacts, encodeFacts } from '../format/facts-codec.ts';
import { BucketChanges } from './derived/buckets.ts';
import type { Deriver } from './derived/draft.ts';
import { applyShared, writeSettled } from './derived/owed.ts';
import { reindex } from './reindex.ts';

const PAGE_ROWS = 500;

function redactRecord(record: TraceRecord, redactor: Redactor): Set<KnownValue> {
  const { carrier } = redactor;
  const given = carrier.markedIn(record);
  const keep = (values: Set<KnownValue>): void => values.forEach((value) => void given.add(value));
  rewriteRecords(record, {
    span: (span) => keep(carrier.givenBy({ spans: [redactor.span(span)], logs: [] })),
    log: (log) => keep(carrier.givenBy({ spans: [], logs: [redactor.log(log)] })),
  });
  Object.assign(record, mergeRecords(record.traceId, [record]));
  return given;
}

/** The holds on sessions whose ids today's rules change, each with the new id. */
async function changingHolds(
  trx: Queries,
  redactor: Redactor,
): Promise<{ old: string; now: string; holder: string }[]> {
  const holds = await trx.selectFrom('retention_holds').selectAll().execute();
  return holds
    .map(({ session_id, holder }) => ({ old: session_id, now: redactId(session_id, redactor), holder }))
    .filter(({ old, now }) => old !== now);
}

/** What retention has left of a page of turns: their ids, names and tags. Returns the last key, if there was one. */
async function redactExpired(db: Database, redactor: Redactor, afterKey: number): Promise<number | undefined> {
  const rows = await db.read
    .selectFrom('summaries')
    .select(['trace_key', 'started_ms', 'session_id', 'user_id', 'facts'])
    .where('trace_key', '>', afterKey)
    .where('expired', '=', 1)
    .orderBy('trace_key')
    .limit(PAGE_ROWS)
    .execute();
  const changes = rows.flatMap((old) => {
    const now = {
      session_id: old.session_id && redactId(old.session_id, redactor),
      user_id: old.user_id && redactId(old.user_id, redactor),
      facts: old.facts && encodeFacts(redactFields(decodeFacts(old.facts), redactor)),
    };
    const isSame = now.session_id === old.session_id && now.user_id === old.user_id && now.facts === old.facts;
    return isSame ? [] : { old, now, key: old.trace_key };
  });
  if (changes.length > 0) {
    await db.write(async (trx) => {
      await db.locks.traces(
        trx,
        changes.map(({ key }) => key),
      );
      const buckets = new BucketChanges();
      for (const { old, now, key } of changes) {
        await trx.updateTable('summaries').set(now).where('trace_key', '=', key).execute();
        if (now.session_id !== null)
          await trx
            .updateTable('known_values')
            .set({ session_id: now.session_id })
            .where('trace_key', '=', key)
            .execute();
        buckets.at(old.started_ms);
      }
      const sessionIds = changes
        .flatMap(({ old, now }) => [old.session_id, now.session_id])
        .filter((id) => id !== null);
      await db.locks.shared(trx);
      await applyShared(trx, [{ buckets: buckets.rows, sessionIds, costs: [] }]);
    });
  }
  return rows.at(-1)?.trace_key;
}

/** Takes every record, and what is left of expired turns, through today's redactor. It is safe to repeat. */
export async function redactStored(db: Database, deriver: Deriver, onProgress: OnProgress): Promise<void> {
  const { redactor } = deriver;
  // While its turns move one by one, a session is held under both of its ids.
  await db.write(async (trx) => {
    for (const { now, holder } of await changingHolds(trx, redactor))
      await trx
        .insertInto('retention_holds')
        .values({ session_id: now, holder })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
  });
  await reindex(db, deriver, onProgress, { rewrite: (record) => redactRecord(record, redactor) });
  // Afterwards, since retention may have reached a turn first.
  for (let key: number | undefined = 0; key !== undefined; ) key = await redactExpired(db, redactor, key);
  await writeSettled(db, async (trx) => {
    for (const { old } of await changingHolds(trx, redactor))
      await trx.deleteFrom('retention_holds').where('session_id', '=', old).execute();
    await trx.updateTable('changes').set({ session_ids: 'null' }).execute();
    // A feature's rows may only now bear the id of the session that knows a value.
    await trx.updateTable('known_values').set({ is_news: 1 }).execute();
  });
}
