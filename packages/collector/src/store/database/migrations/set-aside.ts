import { sql } from 'kysely';
import type { Migration } from './migration.ts';

const HEAVY = sql`kept_from_ms is not null and weight > 4000000`;

/** Counts the failures to project a trace. Heavy traces are queued, since 0.1.0 weighed every repeat of a history. */
export const countFailures: Migration = async (trx) => {
  await trx.schema
    .alterTable('traces')
    .addColumn('failures', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await sql`update traces set revision = revision + 1 where ${HEAVY}`.execute(trx);
  await sql`insert into pending select key, 0 from traces
    where ${HEAVY} and key not in (select trace_key from pending)`.execute(trx);
};
