import { unlessInherited } from '../../store/database/migrations/inherited.ts';
import { type Migration, primary, required } from '../../store/database/migrations/migration.ts';

export const createAlerts = unlessInherited(async ({ schema }, ddl) => {
  const statements = [
    schema
      .createTable('alert_rules')
      .addColumn('id', 'text', primary)
      .addColumn('fingerprint', 'text', required)
      .addColumn('since_ms', 'bigint', required)
      .addColumn('checked_ms', 'bigint', required)
      .addColumn('seen', 'text', required)
      .addColumn('reading', 'text', required),
    schema
      .createTable('alerts')
      .addColumn('id', ...ddl.serial)
      .addColumn('rule_id', 'text', required)
      .addColumn('fired_ms', 'bigint', required)
      .addColumn('held_ms', 'bigint', required)
      .addColumn('resolved_ms', 'bigint')
      .addColumn('resolution', 'text')
      .addColumn('from_ms', 'bigint', required)
      .addColumn('to_ms', 'bigint', required)
      .addColumn('details', 'text', required),
    schema.createIndex('alerts_by_resolution').on('alerts').column('resolved_ms'),
    schema
      .createTable('alert_deliveries')
      .addColumn('id', ...ddl.serial)
      .addColumn('message_id', 'text', required)
      .addColumn('alert_id', 'bigint')
      .addColumn('channel', 'text', required)
      .addColumn('kind', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('queued_ms', 'bigint', required)
      .addColumn('due_ms', 'bigint', required)
      .addColumn('expires_ms', 'bigint')
      .addColumn('attempts', 'integer', required)
      .addColumn('attempted_ms', 'bigint', required)
      .addColumn('error', 'text')
      .addColumn('message', 'text'),
    schema.createIndex('alert_deliveries_by_status').on('alert_deliveries').columns(['status', 'channel', 'due_ms']),
    schema.createIndex('alert_deliveries_by_attempt').on('alert_deliveries').columns(['channel', 'attempted_ms']),
    schema.createIndex('alert_deliveries_by_alert').on('alert_deliveries').columns(['alert_id', 'queued_ms']),
  ];
  for (const statement of statements) await statement.execute();
});

export const addDigests: Migration = async ({ schema }) => {
  await schema
    .createTable('alert_digests')
    .addColumn('id', 'text', primary)
    .addColumn('last_day', 'text', required)
    .execute();
  await schema.alterTable('alert_deliveries').addColumn('digest_id', 'text').execute();
};
