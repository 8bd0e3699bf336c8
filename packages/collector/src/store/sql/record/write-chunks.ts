import { type Expression, type ExpressionBuilder, type SqlBool, sql } from 'kysely';
import type { Database, Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import type { Chunk } from '../../format/chunk.ts';

export interface PlacedChunk {
  key: number;
  revision: number;
  chunk: Chunk;
}

/** Texts have no unique key, since that would make a writer wait for another that is storing the same one. */
async function keepTexts(db: Database, trx: Queries, texts: Chunk['texts']): Promise<void> {
  const missing = new Map(texts.map((text) => [text.digest, text]));
  const kept = await inBatches([...missing.keys()], (batch) =>
    trx.selectFrom('texts').select('digest').where('digest', 'in', batch).modifyEnd(db.locks.toKeep).execute(),
  );
  for (const { digest } of kept) missing.delete(digest);
  await insertRows(trx, 'texts', [...missing.values()]);
}

export async function insertChunks(db: Database, trx: Queries, chunks: PlacedChunk[]): Promise<void> {
  const rows = chunks.map(({ key, revision, chunk }) => ({ trace_key: key, revision, body: chunk.body }));
  await insertRows(trx, 'chunks', rows);
  await keepTexts(
    db,
    trx,
    chunks.flatMap(({ chunk }) => chunk.texts),
  );
  const refs = chunks.flatMap(({ key, chunk }) => chunk.texts.map(({ digest }) => ({ trace_key: key, digest })));
  await inBatches(refs, (batch) =>
    trx
      .insertInto('text_refs')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
}

/** Puts one chunk in place of all those up to its revision. */
export async function replaceChunks(
  db: Database,
  trx: Queries,
  chunks: (PlacedChunk & { oldWeight: number })[],
): Promise<void> {
  await inBatches(chunks, async (batch) => {
    const rows = batch.map(({ key, revision, chunk, oldWeight }) => {
      const numbers = [key, revision, chunk.weight - oldWeight].map((value) => sql`cast(${value} as bigint)`);
      return sql`(${sql.join(numbers)})`;
    });
    const joined = sql`with joined (key, revision, gain) as (values ${sql.join(rows)})`;
    await sql`${joined} delete from chunks where (trace_key, revision) in (select trace_key, part.revision
      from joined join chunks as part on trace_key = key and part.revision <= joined.revision)`.execute(trx);
    await sql`${joined} update traces set weight = weight + gain from joined where traces.key = joined.key`.execute(
      trx,
    );
    return [];
  });
  await insertChunks(db, trx, chunks);
}

const isUnused = ({ not, exists, selectFrom }: ExpressionBuilder<Tables, 'texts'>): Expression<SqlBool> =>
  not(exists(selectFrom('text_refs').select('digest').whereRef('text_refs.digest', '=', 'texts.digest')));

/** Deletes the content of some traces, with the standing texts that no other trace uses. */
export async function deleteChunks(db: Database, trx: Queries, keys: number[]): Promise<void> {
  await inBatches(keys, (batch) => trx.deleteFrom('chunks').where('trace_key', 'in', batch).execute());
  await inBatches(keys, (batch) => trx.deleteFrom('pending').where('trace_key', 'in', batch).execute());
  const refs = await inBatches(keys, (batch) =>
    trx.deleteFrom('text_refs').where('trace_key', 'in', batch).returning('digest').execute(),
  );
  const unused = await inBatches([...new Set(refs.map(({ digest }) => digest))], (batch) =>
    trx
      .selectFrom('texts')
      .select('id')
      .where('digest', 'in', batch)
      .where(isUnused)
      .modifyEnd(db.locks.toDelete)
      .execute(),
  );
  // Asked again, since the lock may have waited for a writer that now refers to the text.
  await inBatches(
    unused.map(({ id }) => id),
    (batch) => trx.deleteFrom('texts').where('id', 'in', batch).where(isUnused).execute(),
  );
}
