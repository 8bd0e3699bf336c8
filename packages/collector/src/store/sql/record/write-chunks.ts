import { type RawBuilder, sql } from 'kysely';
import type { Database, Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import type { Block } from '../../format/blocks.ts';
import type { Chunk } from '../../format/chunk.ts';
import { freeTexts, keepTexts } from './texts.ts';

export interface PlacedChunk {
  key: number;
  revision: number;
  chunk: Chunk;
}

const valuesOf = (rows: number[][]): RawBuilder<unknown> =>
  sql`values ${sql.join(rows.map((row) => sql`(${sql.join(row.map((value) => sql`cast(${value} as bigint)`))})`))}`;

async function placeChunks(db: Database, trx: Queries, chunks: PlacedChunk[]): Promise<Set<string>> {
  const rows = chunks.map(({ key, revision, chunk }) => ({ trace_key: key, revision, body: chunk.body }));
  await insertRows(trx, 'chunks', rows);
  const stored = await keepTexts(
    db,
    trx,
    chunks.flatMap(({ chunk }) => chunk.blocks),
  );
  const refs = chunks.flatMap(({ key, chunk }) => chunk.blocks.map(({ digest }) => ({ trace_key: key, digest })));
  await inBatches(refs, (batch) =>
    trx
      .insertInto('text_refs')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
  return stored;
}

export async function addWeights(trx: Queries, gains: [key: number, gain: number][]): Promise<void> {
  await inBatches(
    gains.filter(([, gain]) => gain !== 0),
    async (batch) => {
      await sql`with gains (key, gain) as (${valuesOf(batch)})
      update traces set weight = weight + gain from gains where traces.key = gains.key`.execute(trx);
      return [];
    },
  );
}

/** The traces' weights already include these chunks. */
export async function insertChunks(db: Database, trx: Queries, chunks: PlacedChunk[]): Promise<void> {
  const stored = await placeChunks(db, trx, chunks);
  const newChars = (blocks: Block[]): number =>
    blocks.reduce((sum, block) => sum + (stored.has(block.digest) ? block.ownChars + newChars(block.parts) : 0), 0);
  // A later call repeats the history that its trace holds already.
  const later = chunks.filter(({ revision }) => revision > 1);
  await addWeights(
    trx,
    later.map(({ key, chunk }) => [key, Math.min(0, newChars(chunk.blocks) - chunk.blockWeight)]),
  );
}

/** Puts one chunk in place of all those up to its revision, and deletes the texts that only those used. */
export async function replaceChunks(
  db: Database,
  trx: Queries,
  chunks: (PlacedChunk & { oldWeight: number })[],
): Promise<void> {
  const later = await inBatches(chunks, async (batch) => {
    await sql`with joined (key, revision) as (${valuesOf(batch.map(({ key, revision }) => [key, revision]))})
      delete from chunks where (trace_key, revision) in (select trace_key, part.revision
      from joined join chunks as part on trace_key = key and part.revision <= joined.revision)`.execute(trx);
    return trx
      .selectFrom('chunks')
      .select('trace_key')
      .where(
        'trace_key',
        'in',
        batch.map(({ key }) => key),
      )
      .execute();
  });
  await addWeights(
    trx,
    chunks.map(({ key, chunk, oldWeight }) => [key, chunk.weight - oldWeight]),
  );
  // A chunk that came meanwhile may use any of its trace's texts, so those wait until it is joined too.
  const unjoined = new Set(later.map((row) => row.trace_key));
  const dropped = await dropRefs(
    trx,
    chunks.flatMap(({ key }) => (unjoined.has(key) ? [] : key)),
  );
  const kept = new Set(chunks.flatMap(({ chunk }) => chunk.blocks.map(({ digest }) => digest)));
  const unwanted = dropped.filter((digest) => !kept.has(digest));
  // Before any text is held, or two such writers could wait for each other.
  if (unwanted.length > 0) await db.locks.texts(trx);
  await placeChunks(db, trx, chunks);
  await freeTexts(db, trx, unwanted);
}

async function dropRefs(trx: Queries, keys: number[]): Promise<string[]> {
  const refs = await inBatches(keys, (batch) =>
    trx.deleteFrom('text_refs').where('trace_key', 'in', batch).returning('digest').execute(),
  );
  return refs.map(({ digest }) => digest);
}

/** Deletes the content of some traces, with the texts that no other trace uses. */
export async function deleteChunks(db: Database, trx: Queries, keys: number[]): Promise<void> {
  await inBatches(keys, (batch) => trx.deleteFrom('chunks').where('trace_key', 'in', batch).execute());
  await inBatches(keys, (batch) => trx.deleteFrom('pending').where('trace_key', 'in', batch).execute());
  await db.locks.texts(trx);
  await freeTexts(db, trx, await dropRefs(trx, keys));
}
