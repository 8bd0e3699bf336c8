import { type Migration, primary, required } from '../../store/database/migrations/migration.ts';

export const createManagedPolicies: Migration = async ({ schema }) => {
  const statements = [
    schema
      .createTable('managed_policies')
      .addColumn('agent', 'text', required)
      .addColumn('environment', 'text', required)
      .addColumn('revision', 'integer', required)
      .addColumn('state', 'text', required)
      .addColumn('sealed_cases', 'text')
      .addPrimaryKeyConstraint('managed_policies_pkey', ['agent', 'environment']),
    schema
      .createTable('managed_texts')
      .addColumn('id', 'text', primary)
      .addColumn('agent', 'text', required)
      .addColumn('environment', 'text', required)
      .addColumn('version', 'text', required)
      .addColumn('shown', 'text', required)
      .addColumn('sealed', 'text'),
    schema.createIndex('managed_texts_by_version').on('managed_texts').columns(['agent', 'version']),
    schema
      .createTable('managed_changes')
      .addColumn('agent', 'text', required)
      .addColumn('environment', 'text', required)
      .addColumn('revision', 'integer', required)
      .addColumn('action', 'text', required)
      .addColumn('text_id', 'text')
      .addColumn('version', 'text')
      .addColumn('actor', 'text', required)
      .addColumn('proposer', 'text')
      .addColumn('note', 'text')
      .addColumn('at_ms', 'bigint', required)
      .addPrimaryKeyConstraint('managed_changes_pkey', ['agent', 'environment', 'revision']),
    schema
      .createTable('pauses')
      .addColumn('id', 'text', primary)
      .addColumn('agent', 'text', required)
      .addColumn('environment', 'text', required)
      .addColumn('tool', 'text', required)
      .addColumn('reason', 'text', required)
      .addColumn('shown', 'text', required)
      .addColumn('sealed', 'text')
      .addColumn('actor', 'text', required)
      .addColumn('started_ms', 'bigint', required)
      .addColumn('lifter', 'text')
      .addColumn('lifted_ms', 'bigint'),
    schema.createIndex('pauses_by_end').on('pauses').column('lifted_ms'),
    schema
      .createTable('policy_followers')
      .addColumn('id', 'text', primary)
      .addColumn('agent', 'text', required)
      .addColumn('environment', 'text', required)
      .addColumn('kind', 'text', required)
      .addColumn('version', 'text')
      .addColumn('trial_version', 'text')
      .addColumn('problem', 'text')
      .addColumn('pauses', 'text', required)
      .addColumn('other_agents', 'text', required)
      .addColumn('seen_ms', 'bigint', required),
  ];
  for (const statement of statements) await statement.execute();
};
