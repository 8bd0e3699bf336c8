import { sql } from 'kysely';
import { type Migration, primary, required } from './migration.ts';

export const createDerived: Migration = async (trx, ddl) => {
  const { schema } = trx;
  const statements = [
    schema
      .createTable('summaries')
      .addColumn('trace_key', ddl.serialRef, primary)
      .addColumn('revision', 'bigint', required)
      .addColumn('started_ms', 'bigint', required)
      .addColumn('extra_ns', 'integer', (column) => column.notNull().defaultTo(0))
      .addColumn('span_count', 'bigint', required)
      .addColumn('expired', 'integer', required)
      .addColumn('session_id', 'text')
      .addColumn('user_id', 'text')
      .addColumn('top_cost', 'double precision', required)
      .addColumn('facts', 'text')
      .addColumn('preview', 'text')
      .addColumn('context', 'text'),
    schema.createIndex('summaries_by_session').on('summaries').columns(['session_id', 'started_ms']),
    schema.createIndex('summaries_by_start').on('summaries').column('started_ms'),
    schema
      .createTable('sessions')
      .addColumn('id', 'text', primary)
      .addColumn('started_ms', 'bigint', required)
      .addColumn('last_turn_ms', 'bigint', required)
      .addColumn('listed', 'integer', required)
      .$call(ddl.clustered),
    schema
      .createIndex('sessions_by_start')
      .on('sessions')
      .columns(['started_ms', 'id', 'last_turn_ms'])
      .where(sql.ref('listed'), '=', 1),
    schema
      .createTable('buckets')
      .addColumn('start_ms', ddl.serialRef, primary)
      .addColumn('version', 'bigint', required)
      .addColumn('spans', 'bigint', required)
      .addColumn('sessions', 'bigint', required)
      .addColumn('turns', 'bigint', required)
      .addColumn('input_tokens', 'double precision', required)
      .addColumn('output_tokens', 'double precision', required)
      .addColumn('allowed', 'bigint', required)
      .addColumn('denied', 'bigint', required)
      .addColumn('escalated', 'bigint', required)
      .addColumn('would_block', 'bigint', required),
    schema
      .createTable('responses')
      .addColumn('trace_key', 'bigint', required)
      .addColumn('response', 'text', required)
      .addColumn('rank', 'integer', required)
      .addColumn('start_ms', 'bigint', required)
      .addColumn('end_ms', 'bigint', required)
      .addPrimaryKeyConstraint('responses_pkey', ['trace_key', 'response'])
      .$call(ddl.clustered),
    schema.createIndex('responses_by_id').on('responses').columns(['response', 'start_ms']),
    schema
      .createTable('mentions')
      .addColumn('trace_key', 'bigint', required)
      .addColumn('marker', 'text', required)
      .addColumn('given', 'integer', required)
      .addColumn('user_id', 'text', required)
      .addPrimaryKeyConstraint('mentions_pkey', ['trace_key', 'marker', 'given'])
      .$call(ddl.clustered),
    schema.createIndex('mentions_by_marker').on('mentions').columns(['marker', 'given', 'user_id']),
    schema
      .createTable('waits')
      .addColumn('trace_key', 'bigint', required)
      .addColumn('call', 'text', required)
      .addColumn('at_ms', 'bigint', required)
      .addColumn('outcome', 'text')
      .addColumn('approver', 'text')
      .addPrimaryKeyConstraint('waits_pkey', ['trace_key', 'call'])
      .$call(ddl.clustered),
    schema.createIndex('waits_by_call').on('waits').column('call'),
    schema
      .createTable('cost_samples')
      .addColumn('agent', 'text', required)
      .addColumn('currency', 'text', required)
      .addColumn('amounts', 'text', required)
      .addPrimaryKeyConstraint('cost_samples_pkey', ['agent', 'currency']),
    schema
      .createTable('changes')
      .addColumn('id', ...ddl.serial)
      .addColumn('session_ids', 'text', required),
  ];
  for (const statement of statements) await statement.execute();
  for (const statement of ddl.createSearchIndex) await statement.execute(trx);
};
