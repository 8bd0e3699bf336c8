import { type Migration, required } from '../../store/database/migrations/migration.ts';

export const createSources: Migration = async ({ schema }) => {
  await schema
    .createTable('sources')
    .addColumn('service', 'text', required)
    .addColumn('scope', 'text', required)
    .addColumn('last_ms', 'bigint', required)
    .addColumn('received', 'text', required)
    .addPrimaryKeyConstraint('sources_pkey', ['service', 'scope'])
    .execute();
};
