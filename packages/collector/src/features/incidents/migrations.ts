import { unlessInherited } from '../../store/database/migrations/inherited.ts';
import { type Migration, primary, required } from '../../store/database/migrations/migration.ts';

export const createIncidents = unlessInherited(async ({ schema }, ddl) => {
  const statements = [
    schema
      .createTable('incidents')
      .addColumn('id', 'text', primary)
      .addColumn('session_id', 'text', (column) => column.notNull().unique())
      .addColumn('title', 'text', required)
      .addColumn('cause', 'text')
      .addColumn('summary', 'text', required)
      .addColumn('remedy', 'text', required)
      .addColumn('created_by', 'text')
      .addColumn('created_ms', 'bigint', required)
      .addColumn('updated_ms', 'bigint', required),
    schema
      .createTable('incident_pins')
      .addColumn('incident_id', 'text', required)
      .addColumn('trace_id', 'text', required)
      .addColumn('step_id', 'text', required)
      .addColumn('started_ms', 'bigint', required)
      .addColumn('step_index', 'bigint', required)
      .addColumn('note', 'text', required)
      .addPrimaryKeyConstraint('incident_pins_pkey', ['incident_id', 'trace_id', 'step_id']),
    schema
      .createTable('incident_terms')
      .addColumn('incident_id', 'text', required)
      .addColumn('term', 'text', required)
      .addPrimaryKeyConstraint('incident_terms_pkey', ['incident_id', 'term'])
      .$call(ddl.clustered),
    schema.createIndex('incident_terms_by_term').on('incident_terms').column('term'),
  ];
  for (const statement of statements) await statement.execute();
});

export const addRevisions: Migration = async ({ schema }) => {
  const columns = [
    ['incidents', 'title_revision'],
    ['incidents', 'summary_revision'],
    ['incidents', 'remedy_revision'],
    ['incident_pins', 'revision'],
  ] as const;
  for (const [table, name] of columns)
    await schema
      .alterTable(table)
      .addColumn(name, 'text', (column) => column.notNull().defaultTo('0'))
      .execute();
};
