import type { Insertable, Kysely } from 'kysely';

/** Keeps a statement well under the number of parameters that either database allows. */
const BATCH_ROWS = 1000;

/** Runs a query for each slice of `items`, and for none when there are none. */
export async function inBatches<Item, Row>(items: Item[], query: (batch: Item[]) => Promise<Row[]>): Promise<Row[]> {
  const results: Row[][] = [];
  for (let start = 0; start < items.length; start += BATCH_ROWS) {
    results.push(await query(items.slice(start, start + BATCH_ROWS)));
  }
  return results.flat();
}

export async function insertRows<Schema, Table extends keyof Schema & string>(
  trx: Kysely<Schema>,
  table: Table,
  rows: Insertable<Schema[Table]>[],
): Promise<void> {
  await inBatches(rows, (batch) =>
    trx
      .insertInto(table)
      .values(batch as never)
      .execute(),
  );
}
