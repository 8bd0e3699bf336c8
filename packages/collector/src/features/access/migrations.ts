import { unlessInherited } from '../../store/database/migrations/inherited.ts';
import { type Migration, primary, required } from '../../store/database/migrations/migration.ts';

export const createAccessTables = unlessInherited(async ({ schema }) => {
  const statements = [
    schema
      .createTable('access_tokens')
      .addColumn('digest', 'text', primary)
      .addColumn('name', 'text', required)
      .addColumn('role', 'text', required)
      .addColumn('created_ms', 'bigint', required)
      .addColumn('revoked_ms', 'bigint'),
    schema
      .createTable('people')
      .addColumn('digest', 'text', primary)
      .addColumn('name', 'text', required)
      .addColumn('name_key', 'text', (column) => column.notNull().unique()),
    schema
      .createTable('sign_ins')
      .addColumn('digest', 'text', primary)
      .addColumn('name', 'text', required)
      .addColumn('role', 'text', required)
      .addColumn('token_digest', 'text')
      .addColumn('rules_digest', 'text')
      .addColumn('expires_ms', 'bigint', required),
  ];
  for (const statement of statements) await statement.execute();
});

export const addLimits: Migration = async ({ schema }) => {
  await schema.alterTable('access_tokens').addColumn('area', 'text').execute();
  await schema.alterTable('sign_ins').addColumn('seats', 'text').execute();
};
