import { sql } from 'kysely';
import { type Migration, primary, required } from '../../store/database/migrations/migration.ts';

export const createLimits: Migration = async ({ schema }, ddl) => {
  const byHash = (holder: string) =>
    schema
      .createIndex(`limit_shares_by_${holder}`)
      .on('limit_shares')
      .column(`${holder}_hash`)
      .where(sql.ref(`${holder}_hash`), 'is not', null);
  const statements = [
    schema
      .createTable('limit_shares')
      .addColumn('call_id', 'text', required)
      .addColumn('account', 'text', required)
      .addColumn('at_ms', 'bigint', required)
      .addColumn('amount', 'text', required)
      .addColumn('lapses_ms', 'bigint', required)
      .addColumn('session_hash', 'text')
      .addColumn('user_hash', 'text')
      .addPrimaryKeyConstraint('limit_shares_pkey', ['call_id', 'account']),
    schema.createIndex('limit_shares_by_time').on('limit_shares').columns(['account', 'at_ms', 'amount']),
    schema.createIndex('limit_shares_by_lapse').on('limit_shares').column('lapses_ms'),
    byHash('session'),
    byHash('user'),
    schema
      .createTable('limit_totals')
      .addColumn('account', 'text', required)
      .addColumn('window_ms', 'bigint', required)
      .addColumn('at_ms', 'bigint', required)
      .addColumn('total', 'text', required)
      .addPrimaryKeyConstraint('limit_totals_pkey', ['account', 'window_ms'])
      .$call(ddl.clustered),
    schema
      .createTable('limit_answers')
      .addColumn('call_id', 'text', primary)
      .addColumn('granted', 'integer', required)
      .addColumn('used', 'text', required)
      .addColumn('answered_ms', 'bigint', required)
      .$call(ddl.clustered),
    schema.createIndex('limit_answers_by_age').on('limit_answers').column('answered_ms'),
  ];
  for (const statement of statements) await statement.execute();
};
