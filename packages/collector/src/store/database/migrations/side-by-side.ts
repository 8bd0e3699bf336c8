import { sql } from 'kysely';
import { type Migration, required } from './migration.ts';

/** Lets writers of different traces commit without waiting for each other. */
export const writeSideBySide: Migration = async (trx, ddl) => {
  const { schema } = trx;
  await schema
    .createTable('owed')
    .addColumn('id', ...ddl.serial)
    .addColumn('due_ms', 'bigint', required)
    .addColumn('trace_count', 'integer', required)
    .addColumn('steps', 'text', required)
    .execute();
  await schema.createIndex('owed_by_due').on('owed').column('due_ms').execute();
  await schema.alterTable('texts').renameTo('unique_texts').execute();
  await schema
    .createTable('texts')
    .addColumn('id', ...ddl.serial)
    .addColumn('digest', 'text', required)
    .addColumn('body', ddl.bytes, required)
    .execute();
  await sql`insert into texts (digest, body) select digest, body from unique_texts`.execute(trx);
  await schema.dropTable('unique_texts').execute();
  await schema.createIndex('texts_by_digest').on('texts').column('digest').execute();
};
