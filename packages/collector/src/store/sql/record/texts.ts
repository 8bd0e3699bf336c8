// Blocks that traces share. One stays as long as a trace refers to it, or to a block that it is a part of.
import { type Expression, type ExpressionBuilder, type SqlBool, sql } from 'kysely';
import type { Database, Queries } from '../../database/database.ts';
import { inBatches, insertRows } from '../../database/in-batches.ts';
import type { Tables } from '../../database/tables.ts';
import type { Block } from '../../format/blocks.ts';

/**
 * Stores the blocks that are missing, and returns their digests. Texts have no unique key, since that would make a
 * writer wait for another that is storing the same one.
 */
export async function keepTexts(db: Database, trx: Queries, blocks: Block[]): Promise<Set<string>> {
  const stored = new Set<string>();
  for (let wanted = blocks; wanted.length > 0; ) {
    const missing = new Map(wanted.filter(({ digest }) => !stored.has(digest)).map((block) => [block.digest, block]));
    const kept = await inBatches([...missing.keys()], (batch) =>
      trx.selectFrom('texts').select('digest').where('digest', 'in', batch).modifyEnd(db.locks.toKeep).execute(),
    );
    for (const { digest } of kept) missing.delete(digest);
    const rows = await inBatches([...missing.values()], (batch) =>
      trx
        .insertInto('texts')
        .values(batch.map(({ digest, body }) => ({ digest, body: body() })))
        .returning(['id', 'digest'])
        .execute(),
    );
    const links = rows.flatMap(({ id, digest }) =>
      Array.from(new Set(missing.get(digest)?.parts.map((part) => part.digest)), (part) => ({
        text_id: id,
        digest: part,
      })),
    );
    await insertRows(trx, 'text_links', links);
    for (const digest of missing.keys()) stored.add(digest);
    wanted = [...missing.values()].flatMap(({ parts }) => parts);
  }
  return stored;
}

const isUnused = ({ not, or, exists, selectFrom }: ExpressionBuilder<Tables, 'texts'>): Expression<SqlBool> =>
  not(
    or([
      exists(selectFrom('text_refs').select('digest').whereRef('text_refs.digest', '=', 'texts.digest')),
      exists(selectFrom('text_links').select('digest').whereRef('text_links.digest', '=', 'texts.digest')),
    ]),
  );

/** Deletes those of these texts that nothing refers to any more, and then of their parts. The caller holds `locks.texts`. */
export async function freeTexts(db: Database, trx: Queries, digests: string[]): Promise<void> {
  const unused = await inBatches([...new Set(digests)], (batch) =>
    trx
      .selectFrom('texts')
      .select('id')
      .where('digest', 'in', batch)
      .where(isUnused)
      .modifyEnd(db.locks.toDelete)
      .execute(),
  );
  // Asked again, since the lock may have waited for a writer that now refers to the text.
  const deleted = await inBatches(
    unused.map(({ id }) => id),
    (batch) => trx.deleteFrom('texts').where('id', 'in', batch).where(isUnused).returning('id').execute(),
  );
  const links = await inBatches(
    deleted.map(({ id }) => id),
    (batch) => trx.deleteFrom('text_links').where('text_id', 'in', batch).returning('digest').execute(),
  );
  if (links.length > 0)
    await freeTexts(
      db,
      trx,
      links.map(({ digest }) => digest),
    );
}

/** The bodies of all that some traces refer to, by digest. */
export async function readTexts(trx: Queries, keys: number[]): Promise<Map<string, Uint8Array>> {
  const rows = await inBatches(keys, async (batch) => {
    const query = sql<{ digest: string; body: Uint8Array }>`with recursive wanted (digest) as (
        select digest from text_refs where trace_key in (${sql.join(batch)})
        union select link.digest from wanted
          join texts on texts.digest = wanted.digest join text_links as link on link.text_id = texts.id)
      select digest, body from texts where digest in (select digest from wanted)`;
    return (await query.execute(trx)).rows;
  });
  return new Map(rows.map(({ digest, body }) => [digest, body]));
}

/** The same, but for the texts that a reader has, whose parts it has too. */
export async function readNewTexts(
  trx: Queries,
  keys: number[],
  has: (digest: string) => boolean,
): Promise<Map<string, Uint8Array>> {
  const bodies = new Map<string, Uint8Array>();
  const refs = await inBatches(keys, (batch) =>
    trx.selectFrom('text_refs').select('digest').distinct().where('trace_key', 'in', batch).execute(),
  );
  for (let named = refs.map(({ digest }) => digest); named.length > 0; ) {
    const wanted = new Set(named.filter((digest) => !has(digest) && !bodies.has(digest)));
    const rows = await inBatches([...wanted], (batch) =>
      trx
        .selectFrom('texts')
        .leftJoin('text_links as link', 'link.text_id', 'texts.id')
        .select(['texts.digest', 'body', 'link.digest as part'])
        .where('texts.digest', 'in', batch)
        .execute(),
    );
    for (const { digest, body } of rows) bodies.set(digest, body);
    named = rows.flatMap(({ part }) => part ?? []);
  }
  return bodies;
}
