import type { Database, Queries } from '../store/database/database.ts';

const ROWS_PER_COMMIT = 50;

/** Changes rows a few to a commit, so that other writers wait only briefly. A row may be gone by its turn. */
export async function eachRow<Row>(
  db: Database,
  rows: Row[],
  change: (trx: Queries, row: Row) => Promise<unknown>,
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_COMMIT) {
    await db.write(async (trx) => {
      for (const row of rows.slice(start, start + ROWS_PER_COMMIT)) await change(trx, row);
    });
  }
}
