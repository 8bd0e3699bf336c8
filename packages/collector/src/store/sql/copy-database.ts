import { createPriceBook } from '@navlog/sdk/pricing';
import { type Kysely, sql } from 'kysely';
import type { OnProgress } from '../../model/on-progress.ts';
import { UserError } from '../../model/user-error.ts';
import { factTerms } from '../../pipeline/search/turn-terms.ts';
import type { Database, Queries, SearchEntry } from '../database/database.ts';
import { insertRows } from '../database/in-batches.ts';
import { packChunk } from '../format/chunk.ts';
import { decodeFacts } from '../format/facts-codec.ts';
import { lightPrefix } from '../format/weight.ts';
import { draftOf } from './derived/draft.ts';
import { MAX_FAILURES, readRecords } from './record/read-records.ts';

type Counts = Map<string, number>;

async function countRows(queries: Queries, tables: string[]): Promise<Counts> {
  const counts: Counts = new Map();
  for (const table of tables) {
    const { rows } = await sql<{ count: number }>`select count(*) as count from ${sql.id(table)}`.execute(queries);
    counts.set(table, rows[0]?.count ?? 0);
  }
  return counts;
}

const sum = (counts: Counts): number => [...counts.values()].reduce((a, b) => a + b, 0);

/** The search index keeps no text that could be copied, so its terms are made again from the source's records. */
async function* searchEntries(source: Database, target: Queries): AsyncGenerator<SearchEntry[]> {
  const deriver = { prices: createPriceBook(), onFault: (): void => {} };
  for (let after = 0; ; ) {
    const rows = await target
      .selectFrom('summaries')
      .innerJoin('traces', 'traces.key', 'summaries.trace_key')
      .select(['key', 'weight', 'failures', 'user_id', 'facts'])
      .where('trace_key', '>', after)
      .where('expired', '=', 0)
      .where('facts', 'is not', null)
      .orderBy('trace_key')
      .limit(250)
      .$narrowType<{ facts: string }>()
      .execute();
    if (rows.length === 0) return;
    const page = lightPrefix(rows);
    const traces = await readRecords(
      source,
      page.flatMap(({ key, failures }) => (failures < MAX_FAILURES ? key : [])),
    );
    const words = new Map(
      traces.map(({ key, record }) => [key, draftOf(record, packChunk(record).json, deriver).content?.terms]),
    );
    yield page.map(({ key, facts, user_id }) => ({
      key,
      terms: `${words.get(key) ?? ''} ${factTerms(decodeFacts(facts), user_id)}`,
    }));
    after = Math.max(...page.map(({ key }) => key));
  }
}

export interface CopyOptions {
  /** Two connections to the source: one holds the snapshot, and the other reads records for the search index. */
  source: [Database, Database];
  target: Database;
  onProgress: OnProgress;
}

/** Copies one moment of a database into an empty one, all or nothing, and returns the verified rows of each table. */
export async function copyDatabase({ source: [source, records], target, onProgress }: CopyOptions): Promise<Counts> {
  const tables = (await source.tableNames()).sort();
  return source.snapshot((from) =>
    target.writeAlone(async (to) => {
      const used = [...(await countRows(to, tables))].find(([table, count]) => table !== 'settings' && count > 0);
      if (used)
        throw new UserError(`The target is not empty: its ${used[0]} table has rows. Copy into a new database.`);
      await to.deleteFrom('settings').execute();

      const expected = await countRows(from, tables);
      const total = sum(expected) + (expected.get('summaries') ?? 0);
      let done = 0;
      for (const table of tables) {
        for await (const rows of source.scan(from, table)) {
          await insertRows(to as unknown as Kysely<Record<string, Record<string, unknown>>>, table, rows);
          done += rows.length;
          onProgress(done, total);
        }
      }
      await target.resumeSerials(to);
      for await (const entries of searchEntries(records, to)) {
        await target.search.add(to, entries);
        done += entries.length;
        onProgress(done, total);
      }

      for (const [table, count] of await countRows(to, tables)) {
        if (count !== expected.get(table))
          throw new UserError(`Nothing was copied: ${table} got ${count} rows of ${expected.get(table)}.`);
      }
      onProgress(total, total);
      return expected;
    }),
  );
}
