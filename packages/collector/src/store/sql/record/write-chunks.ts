import type { Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import type { Chunk } from '../../format/chunk.ts';

export interface PlacedChunk {
  key: number;
  revision: number;
  chunk: Chunk;
}

export async function insertChunks(trx: Queries, chunks: PlacedChunk[]): Promise<void> {
  const rows = chunks.map(({ key, revision, chunk }) => ({ trace_key: key, revision, body: chunk.body }));
  await insertRows(trx, 'chunks', rows);
  const texts = [...new Set(chunks.flatMap(({ chunk }) => chunk.texts))];
  const refs = chunks.flatMap(({ key, chunk }) => chunk.texts.map(({ digest }) => ({ trace_key: key, digest })));
  await inBatches(texts, (batch) =>
    trx
      .insertInto('texts')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
  await inBatches(refs, (batch) =>
    trx
      .insertInto('text_refs')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
}

/** Puts one chunk in place of all those up to its revision. */
export async function replaceChunks(trx: Queries, chunks: (PlacedChunk & { oldWeight: number })[]): Promise<void> {
  for (const { key, revision, chunk, oldWeight } of chunks) {
    await trx.deleteFrom('chunks').where('trace_key', '=', key).where('revision', '<=', revision).execute();
    await trx
      .updateTable('traces')
      .set((eb) => ({ weight: eb('weight', '+', chunk.weight - oldWeight) }))
      .where('key', '=', key)
      .execute();
  }
  await insertChunks(trx, chunks);
}

/** Deletes the content of some traces, with the standing texts that no other trace uses. */
export async function deleteChunks(trx: Queries, keys: number[]): Promise<void> {
  await inBatches(keys, (batch) => trx.deleteFrom('chunks').where('trace_key', 'in', batch).execute());
  await inBatches(keys, (batch) => trx.deleteFrom('pending').where('trace_key', 'in', batch).execute());
  const refs = await inBatches(keys, (batch) =>
    trx.deleteFrom('text_refs').where('trace_key', 'in', batch).returning('digest').execute(),
  );
  await inBatches([...new Set(refs.map(({ digest }) => digest))], (batch) =>
    trx
      .deleteFrom('texts')
      .where('digest', 'in', batch)
      .where(({ not, exists, selectFrom }) =>
        not(exists(selectFrom('text_refs').select('digest').whereRef('text_refs.digest', '=', 'texts.digest'))),
      )
      .execute(),
  );
}
