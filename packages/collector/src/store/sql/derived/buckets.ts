import { sql } from 'kysely';
import { countOutcomes, type TurnFacts } from '../../../model/facts.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { COUNTERS, type Counter } from '../../database/tables.ts';

/** Every time zone is a whole number of quarter hours from UTC, so local days and hours are made of whole buckets. */
export const BUCKET_MS = 15 * 60_000;

export type Counts = Record<Counter, number>;

export const bucketOf = (ms: number): number => Math.floor(ms / BUCKET_MS) * BUCKET_MS;
export const zeroCounts = (): Counts => Object.fromEntries(COUNTERS.map((counter) => [counter, 0])) as Counts;

export function addTrace(counts: Counts, spanCount: number, facts: TurnFacts | null, sign: 1 | -1 = 1): void {
  counts.spans += sign * spanCount;
  if (!facts) return;
  const outcomes = countOutcomes(facts.checks);
  counts.turns += sign;
  counts.input_tokens += sign * facts.inputTokens;
  counts.output_tokens += sign * facts.outputTokens;
  counts.allowed += sign * outcomes.allow;
  counts.denied += sign * outcomes.deny;
  counts.escalated += sign * outcomes.escalate;
  counts.would_block += sign * outcomes.would_block;
}

const ADD_TO_STORED = Object.fromEntries(
  [...COUNTERS, 'version'].map((name) => [name, sql`${sql.ref(`buckets.${name}`)} + ${sql.ref(`excluded.${name}`)}`]),
);

/** What one transaction adds to and takes from the totals. */
export class BucketChanges {
  readonly #byStart = new Map<number, Counts>();

  at(ms: number): Counts {
    const start = bucketOf(ms);
    const counts = this.#byStart.get(start) ?? zeroCounts();
    this.#byStart.set(start, counts);
    return counts;
  }

  async write(trx: Queries): Promise<void> {
    const rows = Array.from(this.#byStart, ([start, counts]) => ({ start_ms: start, version: 1, ...counts }));
    await inBatches(rows, (batch) =>
      trx
        .insertInto('buckets')
        .values(batch)
        .onConflict((conflict) => conflict.column('start_ms').doUpdateSet(ADD_TO_STORED))
        .execute(),
    );
  }
}

/** The buckets that hold spans and begin in a period, in time order. */
export function readBuckets<Column extends Counter>(
  queries: Queries,
  fromMs: number,
  toMs: number,
  counters: readonly Column[],
): Promise<Record<Column | 'start_ms' | 'version', number>[]> {
  return queries
    .selectFrom('buckets')
    .select(['start_ms', 'version', ...counters])
    .where('start_ms', '>=', fromMs)
    .where('start_ms', '<', toMs)
    .where('spans', '>', 0)
    .orderBy('start_ms')
    .$castTo<Record<Column | 'start_ms' | 'version', number>>()
    .execute();
}
