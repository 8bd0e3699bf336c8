import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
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
  for (const { key, revision, chunk, oldWeight } of chunks) {
    await trx.deleteFrom('chunks').where('trace_key', '=', key).where('revision', '<=', revision).execute();
    await trx
      .updateTable('traces')
      .set((eb) => ({ weight: eb('weight', '+', chunk.weight - oldWeight) }))
      .where('key', '=', key)
      .execute();
  }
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
