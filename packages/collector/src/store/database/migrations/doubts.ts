import { type Migration, primary, required } from './migration.ts';

/** Notes which sessions have writes whose arguments must be traced, and queues them. */
export const noteDoubts: Migration = async ({ schema }, ddl) => {
  const statements = [
    schema.alterTable('sessions').addColumn('write_ms', 'bigint'),
    schema.alterTable('sessions').addColumn('doubt_ms', 'bigint'),
    schema.alterTable('sessions').addColumn('exposed', 'integer', (column) => column.notNull().defaultTo(0)),
    schema
      .createTable('doubts')
      .addColumn('session_id', 'text', primary)
      .addColumn('from_ms', 'bigint', required)
      .addColumn('due_ms', 'bigint', required)
      .addColumn('stamp', 'bigint', required)
      .$call(ddl.clustered),
    schema.createIndex('doubts_by_due').on('doubts').column('due_ms'),
  ];
  for (const statement of statements) await statement.execute();
};
