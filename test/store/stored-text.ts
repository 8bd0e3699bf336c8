import { sql } from 'kysely';
import type { Database } from '../../packages/collector/src/store/database/database.ts';
import { decompress } from '../../packages/collector/src/store/format/compression.ts';

/** Every row of every table as text, with blobs decompressed. Nothing in it has passed through a reader of the store. */
export async function storedText(db: Database) {
  const texts = [];
  for (const table of await db.tableNames()) {
    for (const row of (await sql`select * from ${sql.id(table)}`.execute(db.read)).rows)
      texts.push(
        `${table}: ${Object.values(row).map((cell) => (cell instanceof Uint8Array ? decompress(cell) : cell))}`,
      );
  }
  return texts.join('\n');
}
