import { sql } from 'kysely';
import { type Migration, primary, required } from '../../store/database/migrations/migration.ts';

export const createBookmarks: Migration = async ({ schema }, ddl) => {
  const by = (column: string) =>
    schema.createIndex(`bookmarks_by_${column}`).on('bookmarks').column(column).where(sql.ref(column), 'is not', null);
  const statements = [
    schema
      .createTable('bookmarks')
      .addColumn('serial', ...ddl.serial)
      .addColumn('id', 'text', (column) => column.notNull().unique())
      .addColumn('gateway', 'text', required)
      .addColumn('keys', 'text', required)
      .addColumn('state', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('is_open', 'integer', required)
      .addColumn('changed_ms', 'bigint', required)
      .addColumn('session_id', 'text')
      .addColumn('trace_id', 'text')
      .addColumn('claim_id', 'text')
      .addColumn('is_retry', 'integer')
      .addColumn('untold', 'text'),
    schema.createIndex('bookmarks_by_age').on('bookmarks').columns(['is_open', 'changed_ms']),
    ...['session_id', 'trace_id', 'claim_id', 'untold'].map(by),
    schema
      .createTable('bookmark_keys')
      .addColumn('key', 'text', required)
      .addColumn('is_open', 'integer', required)
      .addColumn('serial', 'bigint', required)
      .addPrimaryKeyConstraint('bookmark_keys_pkey', ['key', 'is_open', 'serial'])
      .$call(ddl.clustered),
    schema
      .createTable('gateways')
      .addColumn('id', 'text', primary)
      .addColumn('group_hash', 'text', required)
      .addColumn('seen_ms', 'bigint', required),
  ];
  for (const statement of statements) await statement.execute();
};

export const addGroups: Migration = async ({ schema }) => {
  await schema.alterTable('bookmarks').addColumn('group_hash', 'text').execute();
};
