import { sql } from 'kysely';
import { type Migration, primary, required } from './migration.ts';

export const createRecord: Migration = async ({ schema }, ddl) => {
  const statements = [
    schema
      .createTable('traces')
      .addColumn('key', ...ddl.serial)
      .addColumn('trace_id', 'text', (column) => column.notNull().unique())
      .addColumn('revision', 'bigint', required)
      .addColumn('weight', 'bigint', required)
      .addColumn('kept_from_ms', 'bigint'),
    schema
      .createIndex('traces_by_age')
      .on('traces')
      .column('kept_from_ms')
      .where(sql.ref('kept_from_ms'), 'is not', null),
    schema
      .createTable('chunks')
      .addColumn('trace_key', 'bigint', required)
      .addColumn('revision', 'bigint', required)
      .addColumn('body', ddl.bytes, required)
      .addPrimaryKeyConstraint('chunks_pkey', ['trace_key', 'revision']),
    schema.createTable('texts').addColumn('digest', 'text', primary).addColumn('body', ddl.bytes, required),
    schema
      .createTable('text_refs')
      .addColumn('trace_key', 'bigint', required)
      .addColumn('digest', 'text', required)
      .addPrimaryKeyConstraint('text_refs_pkey', ['trace_key', 'digest'])
      .$call(ddl.clustered),
    schema.createIndex('text_refs_by_digest').on('text_refs').column('digest'),
    schema
      .createTable('pending')
      .addColumn('trace_key', ddl.serialRef, primary)
      .addColumn('due_ms', 'bigint', required),
    schema.createIndex('pending_by_due').on('pending').column('due_ms'),
    schema
      .createTable('retention_holds')
      .addColumn('session_id', 'text', required)
      .addColumn('holder', 'text', required)
      .addPrimaryKeyConstraint('retention_holds_pkey', ['session_id', 'holder']),
    schema
      .createTable('audit_log')
      .addColumn('id', ...ddl.serial)
      .addColumn('at_ms', 'bigint', required)
      .addColumn('actor', 'text', required)
      .addColumn('action', 'text', required)
      .addColumn('details', 'text', required),
  ];
  for (const statement of statements) await statement.execute();
};
