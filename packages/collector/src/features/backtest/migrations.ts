import { unlessInherited } from '../../store/database/migrations/inherited.ts';
import { primary, required } from '../../store/database/migrations/migration.ts';

export const createPolicyVersions = unlessInherited(async ({ schema }) => {
  const statements = [
    schema
      .createTable('policy_versions')
      .addColumn('id', 'text', primary)
      .addColumn('version', 'text', required)
      .addColumn('redacted', 'integer', required)
      .addColumn('grants', 'text', required)
      .addColumn('source', 'text', required),
    schema
      .createTable('policy_uses')
      .addColumn('policy_id', 'text', required)
      .addColumn('agent', 'text', required)
      .addColumn('environment', 'text', required)
      .addColumn('first_ms', 'bigint', required)
      .addColumn('last_ms', 'bigint', required)
      .addPrimaryKeyConstraint('policy_uses_pkey', ['policy_id', 'agent', 'environment']),
  ];
  for (const statement of statements) await statement.execute();
});
