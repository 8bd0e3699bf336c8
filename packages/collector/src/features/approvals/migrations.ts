import { sql } from 'kysely';
import { storedId } from '../../model/stored-id.ts';
import { unlessInherited } from '../../store/database/migrations/inherited.ts';
import { type Migration, primary, required } from '../../store/database/migrations/migration.ts';

export const createApprovals = unlessInherited(async ({ schema }, ddl) => {
  const statements = [
    schema
      .createTable('approvals')
      .addColumn('id', 'text', primary)
      .addColumn('kind', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('opened_ms', 'bigint', required)
      .addColumn('expires_ms', 'bigint')
      .addColumn('decided_ms', 'bigint')
      .addColumn('approvers_needed', 'integer', required)
      .addColumn('withdrawn', 'integer', required)
      .addColumn('digest', 'text')
      .addColumn('consumer_id', 'text')
      .addColumn('consumed_ms', 'bigint')
      .addColumn('trace_id', 'text', required)
      .addColumn('session_id', 'text', required)
      .addColumn('user_id', 'text')
      .addColumn('votes', 'text', required)
      .addColumn('summary', 'text', required)
      .addColumn('content', 'text', required),
    schema.createIndex('approvals_by_status').on('approvals').columns(['status', 'kind', 'expires_ms']),
    schema.createIndex('approvals_by_age').on('approvals').columns(['opened_ms', 'id']),
    schema.createIndex('approvals_by_decision').on('approvals').columns(['decided_ms', 'id']),
    schema.createIndex('approvals_by_session').on('approvals').column('session_id'),
    schema.createIndex('approvals_by_user').on('approvals').column('user_id'),
    schema
      .createTable('spend')
      .addColumn('key', 'text', required)
      .addColumn('reporter_id', 'text', required)
      .addColumn('currency', 'text', required)
      .addColumn('amount', 'double precision', required)
      .addColumn('reported_ms', 'bigint', required)
      .addPrimaryKeyConstraint('spend_pkey', ['key', 'reporter_id', 'currency'])
      .$call(ddl.clustered),
    schema.createIndex('spend_by_age').on('spend').column('reported_ms'),
  ];
  for (const statement of statements) await statement.execute();
});

/** Requests that were settled before this are owed to their traces like any other. */
export const followAgents: Migration = async ({ schema }) => {
  const approvals = schema.alterTable('approvals');
  const statements = [
    approvals.addColumn('waits', 'integer'),
    approvals.addColumn('heard_ms', 'bigint'),
    approvals.addColumn('recorded', 'integer', (column) => required(column).defaultTo(0)),
    schema.createIndex('approvals_by_record').on('approvals').columns(['kind', 'recorded', 'id']),
    schema.createIndex('approvals_by_use').on('approvals').columns(['kind', 'status', 'consumed_ms']),
  ];
  for (const statement of statements) await statement.execute();
};

/** Whose each request is, so that a team's inbox is a query. */
export const addOwners: Migration = async (trx) => {
  for (const column of ['agent', 'environment'])
    await trx.schema.alterTable('approvals').addColumn(column, 'text').execute();
  for (let after = ''; ; ) {
    const { rows } = await sql<{ id: string; summary: string }>`select id, summary from approvals
      where id > ${after} order by id limit 1000`.execute(trx);
    const byOwner = Map.groupBy(rows, ({ summary }) => {
      const { agent, environment } = JSON.parse(summary);
      return JSON.stringify([agent, environment].map((name) => (name ? storedId(name) : null)));
    });
    for (const [owner, own] of byOwner) {
      const [agent, environment] = JSON.parse(owner);
      await sql`update approvals set agent = ${agent}, environment = ${environment}
        where id in (${sql.join(own.map(({ id }) => id))})`.execute(trx);
    }
    const last = rows.at(-1);
    if (!last) return;
    after = last.id;
  }
};
