import { sql } from 'kysely';
import { type Migration, primary, required } from './migration.ts';

/** Keeps the keyed hashes of what keys gave away, so that it can be hidden throughout its session. */
export const keepKnownValues: Migration = async ({ schema }, ddl) => {
  const statements = [
    schema
      .createTable('known_values')
      .addColumn('trace_key', ddl.serialRef, primary)
      .addColumn('session_id', 'text', required)
      .addColumn('hashes', 'text', required)
      .addColumn('is_news', 'integer', required),
    schema.createIndex('known_values_by_session').on('known_values').column('session_id'),
    schema.createIndex('known_values_news').on('known_values').column('trace_key').where(sql.ref('is_news'), '=', 1),
  ];
  for (const statement of statements) await statement.execute();
};
