import { sql } from 'kysely';
import { countOutcomes, type TurnFacts } from '../../../model/facts.ts';
import { quarterOf } from '../../aggregation.ts';
import type { Queries } from '../../database/database.ts';
import { inBatches } from '../../database/in-batches.ts';
import { COUNTERS, type Counter, type Tables } from '../../database/tables.ts';

export type Counts = Record<Counter, number>;
export type BucketRow = Tables['buckets'];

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

const SUMMED = [...COUNTERS, 'version'] as const;
const ADD_TO_STORED = Object.fromEntries(
  SUMMED.map((name) => [name, sql`${sql.ref(`buckets.${name}`)} + ${sql.ref(`excluded.${name}`)}`]),
);

/**
 * What some commits add to and take from the totals. A version counts the commits that changed its bucket's summaries,
 * so it comes out the same however they are grouped.
 */
export class BucketChanges {
  readonly #byStart = new Map<number, BucketRow>();

  constructor(rows: BucketRow[] = []) {
    for (const row of rows) {
      const sums = this.#rowAt(row.start_ms);
      for (const name of SUMMED) sums[name] += row[name];
    }
  }

  get rows(): BucketRow[] {
    return [...this.#byStart.values()];
  }

  /** The counts of a bucket in which a summary changes. */
  at(ms: number): Counts {
    const row = this.#rowAt(ms);
    row.version ||= 1;
    return row;
  }

  /** Null stands for a session that is new, or gone. */
  moveSession(fromMs: number | null, toMs: number | null): void {
    if (fromMs === toMs) return;
    if (fromMs !== null) this.#rowAt(fromMs).sessions--;
    if (toMs !== null) this.#rowAt(toMs).sessions++;
  }

  async write(trx: Queries): Promise<void> {
    await inBatches(this.rows, (batch) =>
      trx
        .insertInto('buckets')
        .values(batch)
        .onConflict((conflict) => conflict.column('start_ms').doUpdateSet(ADD_TO_STORED))
        .execute(),
    );
  }

  #rowAt(ms: number): BucketRow {
    const start = quarterOf(ms);
    const row = this.#byStart.get(start) ?? { start_ms: start, version: 0, ...zeroCounts() };
    this.#byStart.set(start, row);
    return row;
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
