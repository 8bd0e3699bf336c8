import { type Migration, required } from '../../store/database/migrations/migration.ts';

export const createErasures: Migration = async ({ schema }, ddl) => {
  await schema
    .createTable('erasures')
    .addColumn('id', ...ddl.serial)
    .addColumn('kind', 'text', required)
    .addColumn('actor', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('sealed', 'text')
    .addColumn('searched', 'double precision', required)
    .addColumn('counts', 'text', required)
    .addColumn('waiting_for', 'text')
    .addColumn('requested_ms', 'bigint', required)
    .addColumn('tried_ms', 'bigint', required)
    .addColumn('ended_ms', 'bigint')
    .execute();
  await schema.createIndex('erasures_by_end').on('erasures').column('ended_ms').execute();
};
